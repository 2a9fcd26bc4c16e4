//===- Values.h - What is known of each value -----------------------------===//

#ifndef VETSC_LIB_MEMORY_VALUES_H
#define VETSC_LIB_MEMORY_VALUES_H

#include "lib/Dialect/EVM/FoldingBuilder.h"
#include "lib/Memory/Linear.h"

namespace vetsc::memory {

struct Allocation;

/// The size of a word, signed like the offsets that it is added to.
inline constexpr int64_t wordSize = Word::numBytes;
inline constexpr int64_t selectorSize = 4;
/// The reach of a pointer of which nothing is known.
inline constexpr unsigned anyAllocation = ~0U;

struct Fact {
  Linear form;
  /// The value to use in this one's place, which may be itself.
  mlir::Value canonical;
  /// The allocation whose address this value was computed from, if any.
  const Allocation *origin = nullptr;
};

/// Numbers the values of a function as sums. The IR only gains operations until
/// `commit`, so an analysis that guessed wrong can be dropped.
///
/// Every atom in a value's form is available where that value is defined.
class Values : public Algebra {
public:
  Values(evm::FoldingBuilder &builder, mlir::DominanceInfo &dominance)
      : builder(builder), dominance(dominance) {}

  /// Arithmetic is evaluated on demand; anything else not yet defined is
  /// opaque.
  Fact factOf(mlir::Value value);
  Linear formOf(mlir::Value value) { return factOf(value).form; }
  mlir::Value resolve(mlir::Value value) { return factOf(value).canonical; }
  const Word *constantOf(mlir::Value value) {
    return evm::getConstant(resolve(value));
  }

  /// Whether `value` has been visited and has `form`.
  bool isDefinedAs(mlir::Value value, const Linear &form) const {
    auto known = facts.find(value);
    return known != facts.end() && known->second.form == form;
  }

  void define(mlir::Value value, const Fact &fact);
  /// Defines `value` as base + scale * a new atom.
  Atom &defineAtom(mlir::Value value, const Linear &base = 0, int64_t scale = 1,
                   const Allocation *origin = nullptr);
  /// Defines `value` as the atom of an earlier value with the same recipe, or
  /// else as a new one.
  const Atom &defineByRecipe(mlir::Value value, const Recipe &recipe);

  /// A condition without its negations, and whether it had an odd number.
  std::pair<mlir::Value, bool> stripNegations(mlir::Value condition);

  bool isAvailable(mlir::Value value, mlir::Operation *at) const {
    return dominance.properlyDominates(value, at);
  }
  bool isAvailable(const Linear &sum, mlir::Operation *at) const;
  /// Builds `sum` before `at`, where it must be available.
  mlir::Value materialize(const Linear &sum, mlir::Operation *at);

  /// Has `commit` put `by` wherever `value` is canonical. `value` may be null.
  void replace(mlir::Value value, mlir::Value by) {
    if (value)
      substitutions.emplace_back(value, by);
  }
  /// Replaces each value by its canonical one. Facts stay valid.
  void commit();

  evm::FoldingBuilder &builder;

private:
  Fact evaluate(mlir::Value value);
  Fact evaluateArithmetic(evm::ArithmeticOp op);
  std::optional<Linear> evaluateSum(mlir::Value value, Opcode opcode,
                                    const Fact &lhs, const Fact &rhs);
  std::optional<Linear> evaluateProduct(const Fact &lhs, const Fact &rhs);
  std::optional<Linear> evaluateRounding(mlir::Value value, const Linear &sum);
  std::optional<Linear> evaluateTruncation(mlir::Value value, const Linear &lhs,
                                           const Linear &rhs);
  Atom &findAtom(mlir::Value value, const Recipe &recipe);
  mlir::Value constant(int64_t number);

  mlir::DominanceInfo &dominance;
  llvm::DenseMap<mlir::Value, Fact> facts;
  llvm::DenseMap<llvm::hash_code, Atom *> atomsByRecipe;
  std::vector<mlir::Value> replaced;
  std::vector<std::pair<mlir::Value, mlir::Value>> substitutions;
};

/// Whether `atom` is a length without its remainder by 32.
inline bool isTruncatedLength(const Atom &atom) {
  return atom.recipe.opcode == Opcode::Mod && atom.recipe.second == -wordSize;
}

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_VALUES_H
