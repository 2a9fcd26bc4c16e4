//===- Terms.h - The lifter's values: shared, folded expressions ----------===//
//
// Most of what bytecode computes is folded or never used. Terms cost a fraction
// of an operation, so only those that are left in the end become IR.
//
//===----------------------------------------------------------------------===//

#ifndef VETSC_LIB_LIFT_TERMS_H
#define VETSC_LIB_LIFT_TERMS_H

#include "lib/Dialect/EVM/Simplifier.h"
#include "lib/Lift/Program.h"
#include "llvm/Support/Allocator.h"

namespace vetsc::lift {

struct Term {
  enum class Kind : uint8_t {
    Constant,
    /// A constant that is taken for a code address.
    Label,
    /// An instruction whose result depends only on its operands and the call.
    Pure,
    /// One execution of any other instruction.
    Effect,
    /// A stack slot, `index`, where paths with different values meet.
    Phi,
    /// An unknown that stands for itself, such as a helper's parameter `index`.
    Symbol,
    Immutable,
    SetImmutable,
    /// A call of the helper at offset `index`, and its result `index`.
    HelperCall,
    HelperResult,
  };

  /// The bits that may be set; for a constant, its value.
  Word bits = Word::allOnes();
  llvm::ArrayRef<Term *> operands;
  /// Terms are numbered as they are made, so operands come before their users.
  uint32_t number = 0;
  /// The position of the earliest block in which the term can be computed.
  uint32_t home = 0;
  uint32_t pc = 0;
  uint32_t index = 0;
  Kind kind = Kind::Constant;
  Opcode opcode = Opcode::Invalid;
  /// Whether the term is computed from the first word of the input.
  bool fromSelector = false;
  /// Whether the term must become an operation.
  bool isLive = false;

  bool isConstant() const { return kind <= Kind::Label; }
  /// Whether this is the instruction `other`, pure or not.
  bool is(Opcode other) const { return opcode == other; }
};

inline bool isLabel(const Term *term) {
  return term && term->kind == Term::Kind::Label;
}

/// The top is last.
using Stack = llvm::SmallVector<Term *, 64>;

/// Takes the operands of `opcode` off `stack`, the top first.
inline llvm::SmallVector<Term *, 7> popOperands(Stack &stack, Opcode opcode) {
  llvm::SmallVector<Term *, 7> operands;
  for (unsigned count = traits(opcode).inputs; count > 0; --count)
    operands.push_back(stack.pop_back_val());
  return operands;
}

/// Owns the terms of one function.
class TermGraph : public evm::Simplifier<TermGraph, Term *> {
public:
  explicit TermGraph(const Program &program)
      : program(program), pushed(program.getConstants().size()) {}

  /// Sets the instruction and the block that new terms belong to.
  void setPc(uint32_t value) { pc = value; }
  uint32_t getPc() const { return pc; }
  void setHome(uint32_t value) { home = value; }

  Term *constant(const Word &word);
  Term *constant(const Instruction &push) {
    Term *&term = pushed[push.constant];
    return term ? term : term = constant(program.getConstants()[push.constant]);
  }
  Term *label(uint32_t offset);
  Term *immutable(uint32_t index);
  /// The one term for a pure or environment opcode, or `calldataload`.
  Term *make(Opcode opcode, llvm::ArrayRef<Term *> operands);
  /// A term that is equal to no other.
  Term *create(Term::Kind kind, llvm::ArrayRef<Term *> operands = {},
               uint32_t index = 0);
  Term *createEffect(Opcode opcode, llvm::ArrayRef<Term *> operands);

  /// Copies `items` into memory that lasts as long as the terms.
  template <typename T>
  llvm::MutableArrayRef<T> save(llvm::ArrayRef<T> items) {
    return items.copy(allocator);
  }

  /// In order of their numbers.
  llvm::ArrayRef<Term *> getTerms() const { return terms; }

  // The graph, for Simplifier.
  static const Word *constantOf(Term *term) {
    return term->isConstant() ? &term->bits : nullptr;
  }
  static bool is(Term *term, Opcode opcode) { return term->is(opcode); }
  static Term *operandOf(Term *term, unsigned i) { return term->operands[i]; }
  static const Word &possibleBitsOf(Term *term) { return term->bits; }

private:
  /// An opcode and the numbers of up to three operands.
  using Key = std::pair<uint64_t, uint64_t>;

  const Program &program;
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 32768> allocator;
  std::vector<Term *> terms;
  std::vector<Term *> pushed;
  llvm::DenseMap<Word, Term *> constants;
  llvm::DenseMap<uint32_t, Term *> labels, immutables;
  llvm::DenseMap<Key, Term *> shared;
  uint32_t pc = 0;
  uint32_t home = 0;
};

} // namespace vetsc::lift

#endif // VETSC_LIB_LIFT_TERMS_H
