//===- Linear.h - Words as sums of multiples of unknowns ------------------===//

#ifndef VETSC_LIB_MEMORY_LINEAR_H
#define VETSC_LIB_MEMORY_LINEAR_H

#include "lib/EVM/Opcodes.h"
#include "mlir/IR/Value.h"
#include "llvm/Support/Allocator.h"

namespace vetsc::memory {

struct Atom;

struct Term {
  const Atom *atom;
  int64_t factor;

  bool operator==(const Term &) const = default;
};

/// `offset` plus a sum of terms, which are ordered by the age of their atoms.
/// Equal sums are equal words.
struct Linear {
  Linear() = default;
  Linear(int64_t offset) : offset(offset) {}
  Linear(llvm::ArrayRef<Term> terms, int64_t offset)
      : terms(terms), offset(offset) {}

  bool isConstant() const { return terms.empty(); }
  bool operator==(const Linear &other) const {
    return offset == other.offset && terms == other.terms;
  }
  Linear operator+(int64_t amount) const { return {terms, offset + amount}; }
  Linear operator-(int64_t amount) const { return {terms, offset - amount}; }

  int64_t factorOf(const Atom *atom) const;
  /// The atom that this sum is, or null.
  const Atom *getAtom() const;
  /// Whether `divisor` divides the offset and every factor.
  bool isMultipleOf(int64_t divisor) const;
  bool hasNegativeFactor() const;

  llvm::ArrayRef<Term> terms;
  int64_t offset = 0;
};

llvm::hash_code hash_value(const Linear &sum);

/// Whether a <= b whatever the atoms are. This takes sums not to wrap, so it is
/// for addresses and sizes only.
bool atMost(const Linear &a, const Linear &b);

/// What tells two computations of the same word from different ones.
struct Recipe {
  Opcode opcode = Opcode::Invalid;
  Linear first, second;
  /// For a load from storage its epoch, and for a hash its number of words.
  int64_t context = 0;

  bool operator==(const Recipe &) const = default;
};

/// An unknown word that is not a sum of others.
struct Atom {
  Linear form() const { return {self, 0}; }

  unsigned id = 0;
  Term self = {};
  /// The IR holds the atom indirectly: value = base + scale * atom.
  mlir::Value value;
  Linear base;
  int64_t scale = 1;
  Recipe recipe;
  /// If the atom may be a pointer, the newest allocation that it may point
  /// into; else 0.
  unsigned reach = 0;
};

/// Owns atoms and sums.
class Algebra {
public:
  Atom &makeAtom(mlir::Value value);

  /// a + factor * b.
  Linear add(const Linear &a, const Linear &b, int64_t factor = 1);
  Linear subtract(const Linear &a, const Linear &b) { return add(a, b, -1); }
  Linear scale(const Linear &sum, int64_t factor) {
    return add(0, sum, factor);
  }
  /// `sum` must be a multiple of `divisor`.
  Linear divide(const Linear &sum, int64_t divisor);
  /// The greatest sum that is at most both.
  Linear meet(const Linear &a, const Linear &b);
  Linear substitute(const Linear &sum, const Atom *atom, const Linear &by);

private:
  llvm::BumpPtrAllocator allocator;
  unsigned numAtoms = 0;
};

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_LINEAR_H
