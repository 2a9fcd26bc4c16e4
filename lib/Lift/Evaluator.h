//===- Evaluator.h - Runs instructions on what is known -------------------===//

#ifndef VETSC_LIB_LIFT_EVALUATOR_H
#define VETSC_LIB_LIFT_EVALUATOR_H

#include "lib/Lift/FlowGraph.h"
#include "lib/Lift/Input.h"
#include "lib/Lift/KnownMemory.h"
#include "llvm/ADT/SetVector.h"

namespace vetsc::lift {

/// A null term is an unknown word.
struct State {
  Stack stack;
  KnownMemory memory;

  /// A hash of `pc` and of where the labels are. Without `bySlot`, only their
  /// order on the stack matters.
  uint64_t hashLabels(uint32_t pc, bool bySlot = true) const;
};

/// Follows only what can steer control: constants, labels, the selector and the
/// size of the input.
class Evaluator {
public:
  /// Following memory is slower, and Solidity's control flow does not need it.
  Evaluator(const Program &program, const Input &input, bool followsMemory);

  TermGraph &getGraph() { return graph; }
  State getInitialState();

  /// Runs an instruction that neither jumps nor halts.
  void step(State &state, const Instruction &instruction);
  /// Runs several, and returns the constants that they read from memory.
  llvm::SmallVector<KnownLoad, 0> run(State &state,
                                      llvm::ArrayRef<Instruction> instructions);
  std::optional<bool> decide(Term *condition) {
    return condition ? terms.decide(condition) : std::nullopt;
  }

  /// The offsets of labels that were stored or computed with, as function
  /// pointers are.
  llvm::ArrayRef<uint32_t> getEscapedLabels() const {
    return escaped.getArrayRef();
  }
  /// Ascending offsets that are no labels, though they are pushed like them.
  void setNumbers(llvm::ArrayRef<uint32_t> offsets) { numbers = offsets; }
  void noteEscape(const Term *term) {
    if (isLabel(term))
      escaped.insert(term->bits.low64());
  }

private:
  Term *push(const Instruction &instruction);
  Term *compute(const Instruction &instruction,
                llvm::ArrayRef<Term *> operands);
  Term *read(const State &state, Opcode opcode,
             llvm::ArrayRef<Term *> operands);
  void write(KnownMemory &memory, Opcode opcode,
             llvm::ArrayRef<Term *> operands);
  Term *readCopied(Opcode opcode, const Term *source, unsigned size);

  const Program &program;
  const Input &input;
  bool followsMemory;
  TermGraph graph;
  InputTerms terms;
  Term *head;
  llvm::ArrayRef<uint32_t> numbers;
  llvm::SmallSetVector<uint32_t, 8> escaped;
};

} // namespace vetsc::lift

#endif // VETSC_LIB_LIFT_EVALUATOR_H
