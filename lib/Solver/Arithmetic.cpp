//===- Arithmetic.cpp - builds integer terms in normal form ---------------===//

#include "lib/Solver/Term.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace vetsc;
using Kind = Term::Kind;

LinearForm::LinearForm(Term term) : pool(term.pool()), constant(toInteger(0)) {
  add(term, toInteger(1));
}

void LinearForm::add(Term term, const Integer &factor) {
  if (term.isConstant()) {
    constant += term.value() * factor;
    return;
  }
  if (term.kind() == Kind::Sum) {
    add(term[0], factor);
    for (size_t i = 1; i < term.operands().size(); i += 2)
      add(term[i + 1], term[i].value() * factor);
    return;
  }
  auto *place = partition_point(summands, [&](const auto &summand) {
    return summand.first.id() < term.id();
  });
  if (place == summands.end() || place->first != term)
    place = summands.insert(place, {term, toInteger(0)});
  place->second += factor;
  if (place->second.isZero())
    summands.erase(place);
}

Term LinearForm::build() const {
  if (summands.empty())
    return pool.number(constant);
  if (summands.size() == 1 && constant.isZero() && summands[0].second.isOne())
    return summands[0].first;
  SmallVector<Term, 8> operands = {pool.number(constant)};
  for (const auto &[term, factor] : summands)
    append_values(operands, pool.number(factor), term);
  return pool.intern(Kind::Sum, operands);
}

static Term combine(Term a, Term b, const Integer &factor) {
  if (b.isZero())
    return a;
  LinearForm form(a);
  form.add(b, factor);
  return form.build();
}

Term vetsc::operator+(Term a, Term b) {
  return a.isZero() ? b : combine(a, b, toInteger(1));
}

Term vetsc::operator-(Term a, Term b) { return combine(a, b, toInteger(-1)); }

/// Whether `term` is one of two constants, which keeps a product linear.
static bool picksConstant(Term term) {
  return term.kind() == Kind::Choice && term[1].isConstant() &&
         term[2].isConstant();
}

Term vetsc::operator*(Term a, Term b) {
  if (a.isConstant() || (!b.isConstant() && picksConstant(a)))
    std::swap(a, b);
  if (b.isConstant())
    return combine(a.pool().zero(), a, b.value());
  if (picksConstant(b))
    return choose(b[0], a * b[1], a * b[2]);
  if (a.id() > b.id())
    std::swap(a, b);
  return a.pool().intern(Kind::Product, {a, b});
}

static Integer divideDown(const Integer &a, const Integer &b) {
  return Integer(APIntOps::RoundingSDiv(a, b, APInt::Rounding::DOWN), false);
}

/// Whether `a` is known to lie from zero to just below `b`.
static bool isBelow(Term a, Term b) {
  return a.range().low.isNonNegative() && a.range().high < b.range().low;
}

Term vetsc::operator/(Term a, Term b) {
  TermPool &pool = a.pool();
  if (a.isZero() || b.isZero() || isBelow(a, b))
    return pool.zero();
  if (picksConstant(b))
    return choose(b[0], a / b[1], a / b[2]);
  if (b.isConstant()) {
    LinearForm form(a);
    if (all_of(make_second_range(form.summands), [&](const Integer &factor) {
          return (factor % b.value()).isZero();
        })) {
      form.constant = divideDown(form.constant, b.value());
      for (Integer &factor : make_second_range(form.summands))
        factor /= b.value();
      return form.build();
    }
  }
  return pool.intern(Kind::Quotient, {a, b});
}

Term vetsc::operator%(Term a, Term b) {
  if (a.isZero() || b.isZero())
    return a.pool().zero();
  if (isBelow(a, b))
    return a;
  if (b.isConstant() && (a / b).kind() != Kind::Quotient)
    return a - a / b * b;
  return a.pool().intern(Kind::Remainder, {a, b});
}

Term vetsc::wrap(Term term, unsigned bits) {
  const Range &range = term.range();
  if (range.low.isNonNegative() && range.high.getActiveBits() <= bits)
    return term;
  Term modulus = term.pool().number(powerOfTwo(bits));
  if (term.isConstant())
    return term % modulus;
  if (term.kind() == Kind::Wrap)
    return wrap(term[0], bits);
  return term.pool().intern(Kind::Wrap, {term, modulus});
}
