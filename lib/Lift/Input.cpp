//===- Input.cpp - What an entry point knows of its input -----------------===//

#include "lib/Lift/Input.h"

using namespace vetsc;
using namespace vetsc::lift;

static constexpr Word afterSelector = Word::lowBits(Input::selectorShift);

Term *InputTerms::getSize() {
  return input.isEmpty || input.isDeployment
             ? graph.constant(0)
             : graph.make(Opcode::CallDataSize, {});
}

Term *InputTerms::getHead(Term *unknown) {
  if (input.isEmpty || input.isDeployment)
    return graph.constant(0);
  if (!input.selector)
    return unknown;
  Term *selector =
      graph.constant(Word(*input.selector) << Input::selectorShift);
  return graph.build(Opcode::Or,
                     {graph.mask(unknown, afterSelector), selector});
}

static bool isHead(const Term *term) {
  return term->kind == Term::Kind::Symbol && term->fromSelector;
}

std::optional<uint32_t> InputTerms::matchSelectorTest(const Term *test) {
  bool isEquality = test->is(Opcode::Eq) && test->operands[1]->isConstant();
  if (!test->fromSelector || (!isEquality && !test->is(Opcode::IsZero)))
    return std::nullopt;
  Word expected = isEquality ? test->operands[1]->bits : Word();
  const Term *tested = test->operands[0];
  if (tested->is(Opcode::Shr) && isHead(tested->operands[1]) &&
      tested->bits == UINT32_MAX && tested->operands[0]->isConstant())
    return expected.low64();
  if (tested->is(Opcode::And) && isHead(tested->operands[0]) &&
      tested->bits == ~afterSelector && tested->operands[1]->isConstant())
    return (expected >> Input::selectorShift).low64();
  return std::nullopt;
}

std::optional<bool> InputTerms::decideSizeTest(const Term *test) const {
  auto isSize = [&](unsigned i) {
    return test->operands[i]->is(Opcode::CallDataSize);
  };
  auto isBelow = [&](unsigned i, unsigned limit) {
    return test->operands[i]->isConstant() && test->operands[i]->bits < limit;
  };
  if (test->is(Opcode::IsZero) && isSize(0) && input.minSize > 0)
    return false;
  if (test->is(Opcode::Lt) && isSize(0) && isBelow(1, input.minSize + 1))
    return false;
  if (test->is(Opcode::Lt) && isSize(1) && isBelow(0, input.minSize))
    return true;
  return std::nullopt;
}

Term *InputTerms::build(Opcode opcode, llvm::ArrayRef<Term *> operands) {
  Term *term = graph.build(opcode, operands);
  if (!isComparison(term->opcode))
    return term;
  // `0 < x` has become two negations of x.
  if (term->is(Opcode::IsZero))
    if (std::optional<bool> inner = decideSizeTest(term->operands[0]))
      return graph.constant(!*inner);
  if (std::optional<bool> known = decideSizeTest(term))
    return graph.constant(*known);
  if (input.unmatched)
    if (std::optional<uint32_t> selector = matchSelectorTest(term))
      if (input.unmatched->entryPcs.contains(*selector))
        return graph.constant(0);
  return term;
}

std::optional<bool> InputTerms::decide(Term *condition) {
  if (condition->isConstant())
    return !condition->bits.isZero();
  if (!condition->fromSelector && !condition->is(Opcode::CallDataSize))
    return std::nullopt;
  Term *negation = build(Opcode::IsZero, condition);
  return negation->isConstant() ? std::optional(negation->bits.isZero())
                                : std::nullopt;
}
