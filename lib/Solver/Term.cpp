//===- Term.cpp - makes terms, shares them and bounds them ----------------===//

#include "lib/Solver/Term.h"

#include "llvm/ADT/Twine.h"

#include <algorithm>

using namespace llvm;
using namespace vetsc;
using Kind = Term::Kind;

static constexpr unsigned integerBits = 640;
static constexpr unsigned boundBits = 300;

Integer vetsc::toInteger(int64_t value) {
  return Integer(APInt(integerBits, value, /*isSigned=*/true), false);
}

Integer vetsc::toInteger(const Word &word) {
  return Integer(word.toAPInt().zext(integerBits), false);
}

Integer vetsc::powerOfTwo(unsigned exponent) {
  return Integer(APInt::getOneBitSet(integerBits, exponent), false);
}

const Integer &Range::unbounded() {
  static const Integer limit = powerOfTwo(boundBits);
  return limit;
}

Range Range::ofBits(unsigned bits) {
  return {toInteger(0), --powerOfTwo(bits)};
}

Range Range::between(int64_t low, int64_t high) {
  return {toInteger(low), toInteger(high)};
}

Range Range::all() { return {-unbounded(), unbounded()}; }

static bool isInfinite(const Integer &bound) {
  return bound.getSignificantBits() >= boundBits;
}

/// Widens each end that is too large to be kept exactly.
static Range saturate(Range range) {
  if (isInfinite(range.low))
    range.low = -Range::unbounded();
  if (isInfinite(range.high))
    range.high = Range::unbounded();
  return range;
}

static Range productRange(const Range &a, const Range &b) {
  if (a.low.isNonNegative() && b.low.isNonNegative())
    return saturate({a.low * b.low, a.high * b.high});
  auto [low, high] = std::minmax(
      {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return saturate({low, high});
}

static Range sumRange(ArrayRef<Term> operands) {
  Range sum = operands[0].range();
  bool hasLow = true, hasHigh = true;
  for (size_t i = 1; i < operands.size(); i += 2) {
    Range part = productRange(operands[i].range(), operands[i + 1].range());
    hasLow &= !isInfinite(part.low);
    hasHigh &= !isInfinite(part.high);
    sum.low += part.low;
    sum.high += part.high;
  }
  return saturate({hasLow ? sum.low : -Range::unbounded(),
                   hasHigh ? sum.high : Range::unbounded()});
}

static Range quotientRange(const Range &dividend, Term divisor) {
  if (dividend.low.isNegative() || divisor.range().low.isNegative())
    return Range::all();
  if (!divisor.isConstant() || isInfinite(dividend.high))
    return {toInteger(0), dividend.high};
  return {dividend.low / divisor.value(), dividend.high / divisor.value()};
}

static Range remainderRange(const Range &dividend, const Range &divisor) {
  if (divisor.low.isNegative())
    return Range::all();
  Integer high = divisor.high - toInteger(divisor.high.isZero() ? 0 : 1);
  if (dividend.low.isNonNegative())
    high = std::min(high, dividend.high);
  return saturate({toInteger(0), high});
}

static Range rangeOf(Kind kind, ArrayRef<Term> operands) {
  switch (kind) {
  case Kind::Sum:
    return sumRange(operands);
  case Kind::Product:
    return productRange(operands[0].range(), operands[1].range());
  case Kind::Quotient:
    return quotientRange(operands[0].range(), operands[1]);
  case Kind::Remainder:
  case Kind::Wrap:
    return remainderRange(operands[0].range(), operands[1].range());
  case Kind::Choice: {
    const Range &a = operands[1].range(), &b = operands[2].range();
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
  }
  default:
    return {};
  }
}

static void profileNode(FoldingSetNodeID &profile, Kind kind,
                        const Symbol *symbol, ArrayRef<Term> operands) {
  profile.AddInteger(static_cast<unsigned>(kind));
  profile.AddInteger(symbol ? symbol->id : 0);
  for (Term operand : operands)
    profile.AddInteger(operand.id());
}

void TermNode::Profile(FoldingSetNodeID &profile) const {
  profileNode(profile, kind, symbol, operands);
}

TermPool::TermPool()
    : trueTerm(&allocate(Kind::Constant, true, Range::between(1, 1))),
      falseTerm(&allocate(Kind::Constant, true, Range::between(0, 0))),
      zeroTerm(number(0)) {}

TermNode &TermPool::allocate(Kind kind, bool isBool, Range range) {
  unsigned id = nodes.size();
  return nodes.emplace_back(
      TermNode{{}, kind, isBool, id, nullptr, {}, std::move(range), this});
}

Term TermPool::number(const Integer &value) {
  Term &term = numbers[value];
  if (!term)
    term = Term(&allocate(Kind::Constant, false, {value, value}));
  return term;
}

const Symbol *TermPool::declare(const Twine &name, Range range) {
  unsigned id = symbols.size() + 1;
  return &symbols.emplace_back(Symbol{name.str(), std::move(range), false, id});
}

const Symbol *TermPool::declareBool(const Twine &name) {
  unsigned id = symbols.size() + 1;
  return &symbols.emplace_back(Symbol{name.str(), {}, true, id});
}

Term TermPool::apply(const Symbol *symbol, ArrayRef<Term> operands) {
  return intern(Kind::Apply, operands, symbol);
}

Term TermPool::intern(Kind kind, ArrayRef<Term> operands,
                      const Symbol *symbol) {
  FoldingSetNodeID profile;
  profileNode(profile, kind, symbol, operands);
  void *position = nullptr;
  if (TermNode *known = compounds.FindNodeOrInsertPos(profile, position))
    return Term(known);
  bool isBool = symbol ? symbol->isBool : kind >= Kind::Equal;
  TermNode &node =
      allocate(kind, isBool, symbol ? symbol->range : rangeOf(kind, operands));
  node.symbol = symbol;
  node.operands.assign(operands.begin(), operands.end());
  compounds.InsertNode(&node, position);
  return Term(&node);
}
