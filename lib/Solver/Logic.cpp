//===- Logic.cpp - builds comparisons and connectives in normal form ------===//

#include "lib/Solver/Term.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace vetsc;
using Kind = Term::Kind;

static bool byId(Term a, Term b) { return a.id() < b.id(); }

/// Moves each summand of `a - b` to the side where its factor is positive, so
/// that comparisons which say the same are the same term.
static std::pair<Term, Term> balance(Term a, Term b) {
  if (a.kind() != Kind::Sum && b.kind() != Kind::Sum)
    return {a, b};
  LinearForm difference(a), left(a.pool().zero()), right(a.pool().zero());
  difference.add(b, toInteger(-1));
  for (const auto &[term, factor] : difference.summands)
    factor.isNegative() ? right.add(term, -factor) : left.add(term, factor);
  if (difference.constant.isNegative())
    right.constant = -difference.constant;
  else
    left.constant = difference.constant;
  return {left.build(), right.build()};
}

static bool hasConstantBranch(Term term) {
  return term.kind() == Kind::Choice &&
         (term[1].isConstant() || term[2].isConstant());
}

/// Whether `term` is known to lie from zero to just below `modulus`.
static bool fits(Term term, Term modulus) {
  return term.range().low.isNonNegative() &&
         term.range().high < modulus.value();
}

/// `x * y / x == y` is how compilers ask whether a product fits in a word.
static Term simplifyProductCheck(Term quotient, Term factor) {
  if (quotient.kind() != Kind::Quotient)
    return {};
  Term dividend = quotient[0], divisor = quotient[1];
  Term exact = dividend.kind() == Kind::Wrap ? dividend[0] : dividend;
  if (exact != divisor * factor)
    return {};
  TermPool &pool = factor.pool();
  Term fitsInWord = pool.truth(true);
  if (dividend != exact) {
    if (exact.range().low.isNegative())
      return {};
    fitsInWord = exact < dividend[1];
  }
  return choose(equal(divisor, pool.zero()), equal(factor, pool.zero()),
                fitsInWord);
}

Term vetsc::equal(Term a, Term b) {
  TermPool &pool = a.pool();
  if (a == b)
    return pool.truth(true);
  if (a.isBool())
    return choose(a, b, negate(b));
  std::tie(a, b) = balance(a, b);
  if (a.range().high < b.range().low || b.range().high < a.range().low)
    return pool.truth(false);
  if (a.isConstant() || (!b.isConstant() && byId(b, a)))
    std::swap(a, b);
  if (b.isConstant() && hasConstantBranch(a))
    return choose(a[0], equal(a[1], b), equal(a[2], b));
  for (auto [x, y] : {std::pair(a, b), std::pair(b, a)})
    if (Term simpler = simplifyProductCheck(x, y))
      return simpler;
  return pool.intern(Kind::Equal, {a, b});
}

Term vetsc::equalKeys(TermPool &pool, ArrayRef<Term> a, ArrayRef<Term> b) {
  Terms parts;
  for (auto [x, y] : zip(a, b)) {
    parts.push_back(equal(x, y));
    if (parts.back().isFalse())
      break;
  }
  return allOf(pool, parts);
}

/// The other overflow checks of compilers, as bounds on the exact result.
static Term simplifyOverflowCheck(Term a, Term b) {
  Term zero = a.pool().zero();
  if (b.kind() == Kind::Wrap && fits(a, b[1]) && fits(b[0] - a, b[1]))
    return b[0] < b[1];
  if (a.kind() == Kind::Wrap && fits(b, a[1]) && fits(b - a[0], a[1]))
    return zero <= a[0];
  if (b.kind() == Kind::Quotient && b[0].isConstant() &&
      b[1].range().low.isNonNegative())
    return choose(equal(b[1], zero), a <= zero, a * b[1] <= b[0]);
  return {};
}

Term vetsc::operator<=(Term a, Term b) {
  TermPool &pool = a.pool();
  std::tie(a, b) = balance(a, b);
  if (a == b || a.range().high <= b.range().low)
    return pool.truth(true);
  if (b.range().high < a.range().low)
    return pool.truth(false);
  if (b.isConstant() && b.value() == a.range().low)
    return equal(a, b);
  if (b.isConstant() && hasConstantBranch(a))
    return choose(a[0], a[1] <= b, a[2] <= b);
  if (a.isConstant() && hasConstantBranch(b))
    return choose(b[0], a <= b[1], a <= b[2]);
  if (Term simpler = simplifyOverflowCheck(a, b))
    return simpler;
  return pool.intern(Kind::AtMost, {a, b});
}

Term vetsc::negate(Term a) {
  TermPool &pool = a.pool();
  if (a.isConstant())
    return pool.truth(a.isFalse());
  return a.kind() == Kind::Not ? a[0] : pool.intern(Kind::Not, {a});
}

/// A conjunction or a disjunction: flat, sorted, and with no repeats.
static Term connect(TermPool &pool, Kind kind, ArrayRef<Term> conditions) {
  Term neutral = pool.truth(kind == Kind::And), decisive = negate(neutral);
  SmallVector<Term, 8> parts;
  for (Term condition : conditions) {
    if (condition == decisive)
      return decisive;
    if (condition.kind() == kind)
      append_range(parts, condition.operands());
    else if (condition != neutral)
      parts.push_back(condition);
  }
  sort(parts, byId);
  parts.erase(unique(parts), parts.end());
  for (Term part : parts)
    if (part.kind() == Kind::Not && binary_search(parts, part[0], byId))
      return decisive;
  if (parts.size() <= 1)
    return parts.empty() ? neutral : parts[0];
  return pool.intern(kind, parts);
}

Term vetsc::allOf(TermPool &pool, ArrayRef<Term> conditions) {
  return connect(pool, Kind::And, conditions);
}

Term vetsc::anyOf(TermPool &pool, ArrayRef<Term> conditions) {
  return connect(pool, Kind::Or, conditions);
}

static Term chooseTruth(Term condition, Term chosen, Term otherwise) {
  if (chosen.isConstant())
    return chosen.isTrue() ? condition | otherwise
                           : negate(condition) & otherwise;
  if (otherwise.isConstant())
    return otherwise.isTrue() ? implies(condition, chosen) : condition & chosen;
  return (condition & chosen) | (negate(condition) & otherwise);
}

Term vetsc::choose(Term condition, Term chosen, Term otherwise) {
  if (condition.isConstant())
    return condition.isTrue() ? chosen : otherwise;
  if (condition.kind() == Kind::Not)
    return choose(condition[0], otherwise, chosen);
  if (chosen.kind() == Kind::Choice && chosen[0] == condition)
    chosen = chosen[1];
  if (otherwise.kind() == Kind::Choice && otherwise[0] == condition)
    otherwise = otherwise[2];
  if (chosen == otherwise)
    return chosen;
  if (chosen.isBool())
    return chooseTruth(condition, chosen, otherwise);
  return condition.pool().intern(Kind::Choice, {condition, chosen, otherwise});
}

Term vetsc::asCondition(Term term) {
  return term.isBool() ? term : differ(term, term.pool().zero());
}

Term vetsc::asNumber(Term term) {
  TermPool &pool = term.pool();
  return term.isBool() ? choose(term, pool.number(1), pool.zero()) : term;
}

Terms vetsc::conjuncts(Term term) {
  if (term.isTrue())
    return {};
  if (term.kind() == Kind::And)
    return Terms(term.operands());
  if (term.kind() != Kind::Not || term[0].kind() != Kind::Or)
    return {term};
  Terms parts;
  for (Term alternative : term[0].operands())
    append_range(parts, conjuncts(negate(alternative)));
  return parts;
}
