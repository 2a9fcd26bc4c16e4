//===- Terms.cpp - The lifter's values: shared, folded expressions --------===//

#include "lib/Lift/Terms.h"

using namespace vetsc;
using namespace vetsc::lift;
using llvm::ArrayRef;

Term *TermGraph::create(Term::Kind kind, ArrayRef<Term *> operands,
                        uint32_t index) {
  return terms.emplace_back(new (allocator.Allocate<Term>())
                                Term{.operands = save(operands),
                                     .number = uint32_t(terms.size()),
                                     .home = home,
                                     .pc = pc,
                                     .index = index,
                                     .kind = kind});
}

Term *TermGraph::createEffect(Opcode opcode, ArrayRef<Term *> operands) {
  Term *term = create(Term::Kind::Effect, operands);
  term->opcode = opcode;
  if (opcode == Opcode::Create || opcode == Opcode::Create2)
    term->bits = evm::getPossibleBits(Opcode::Address, {});
  else if (traits(opcode).kind == OpcodeKind::Call)
    term->bits = 1;
  return term;
}

Term *TermGraph::constant(const Word &word) {
  Term *&term = constants[word];
  if (!term) {
    term = create(Term::Kind::Constant);
    term->bits = word;
    term->home = 0;
  }
  return term;
}

Term *TermGraph::label(uint32_t offset) {
  Term *&term = labels[offset];
  if (!term) {
    term = create(Term::Kind::Label);
    term->bits = offset;
  }
  return term;
}

Term *TermGraph::immutable(uint32_t index) {
  Term *&term = immutables[index];
  if (!term) {
    term = create(Term::Kind::Immutable, {}, index);
    term->home = 0;
  }
  return term;
}

Term *TermGraph::make(Opcode opcode, ArrayRef<Term *> operands) {
  auto numberOf = [&](unsigned i) -> uint64_t {
    return i < operands.size() ? operands[i]->number : 0;
  };
  Term *&term = shared[{numberOf(0) << 32 | numberOf(1),
                        numberOf(2) << 8 | uint8_t(opcode)}];
  if (term)
    return term;
  term = create(Term::Kind::Pure, operands);
  term->opcode = opcode;
  // The operands' blocks all dominate this one, so the last dominates least.
  term->home = 0;
  llvm::SmallVector<evm::PossibleBits, 3> known;
  for (Term *operand : operands) {
    known.push_back({operand->bits, operand->isConstant()});
    term->home = std::max(term->home, operand->home);
    term->fromSelector |= operand->fromSelector;
  }
  term->bits = evm::getPossibleBits(opcode, known);
  return term;
}
