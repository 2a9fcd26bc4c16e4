//===- Resolver.h - Reads slot arithmetic as paths ------------------------===//

#ifndef VETSC_LIB_STORAGE_RESOLVER_H
#define VETSC_LIB_STORAGE_RESOLVER_H

#include "lib/Dialect/EVM/FoldingBuilder.h"
#include "lib/Storage/Access.h"
#include "lib/Storage/Preimages.h"

namespace vetsc::storage {

/// Builds `sum` at the builder's insertion point.
mlir::Value buildSum(evm::FoldingBuilder &builder, const Sum &sum);

/// Whether `slot` is, on every path, a hash plus something.
bool isNearHash(mlir::Value slot);

/// Resolves the slots of one function. A pointer that comes in as a block
/// argument is replaced by new arguments that carry its keys.
class Resolver {
public:
  Resolver(evm::FoldingBuilder &builder, Preimages &preimages, bool isVyper)
      : builder(builder), preimages(preimages), isVyper(isVyper) {}

  Choices resolve(mlir::Value slot);

private:
  /// A slot as a hash or a block argument, or neither, plus a sum.
  struct Address : Sum {
    mlir::Value base;
  };
  class Web;

  Address decompose(mlir::Value slot);
  bool isPointer(mlir::BlockArgument argument);
  Term countElements(mlir::BlockArgument counter);
  Choices resolve(const Address &address);
  Choices resolveBase(mlir::Value base);
  Choices resolveHash(evm::HashOp hash);
  Path resolveConstant(const Word &slot);
  void rewriteComparisons(mlir::Value pointer);

  evm::FoldingBuilder &builder;
  Preimages &preimages;
  bool isVyper;
  unsigned depth = 0;
  /// Empty while a base is being resolved, which ends cycles.
  llvm::DenseMap<mlir::Value, Choices> bases;
  llvm::DenseMap<mlir::Value, bool> pointers;
  llvm::DenseMap<mlir::Value, Term> counters;
};

/// Block arguments that pass one pointer round in a loop, or a single argument
/// that joins several pointers.
class Resolver::Web {
public:
  Web(Resolver &resolver, mlir::BlockArgument start);

  /// Enters the paths of all its arguments into `resolver.bases`, if it can.
  void resolve();

private:
  /// A value passed to one of the arguments.
  struct Input {
    mlir::BlockOperand *edge;
    Address address;
    /// The argument of this web that it starts from; else `choices` is set.
    mlir::BlockArgument inner;
    Choices choices;
  };
  /// Paths that differ only in their keys and indices.
  struct Shape {
    Path path;
    /// The slots by which a moving pointer steps.
    uint64_t stride = 0;
    /// The indices of the element within which it moves, if it does.
    unsigned numFixedTerms = 0;
  };

  bool collectShapes();
  bool hasShape(const Path &path, const Shape &shape) const;
  void settleMotion(Shape &shape);
  void addArguments(const Shape &shape);
  llvm::SmallVector<mlir::Value>
  getPassed(const Input &input, const Shape &shape, const Choice *inner);
  llvm::SmallVector<mlir::Value *> getVarying(Choice &choice,
                                              const Shape &shape);

  Resolver &resolver;
  llvm::MapVector<mlir::Value, llvm::SmallVector<Input, 2>> inputs;
  llvm::SmallVector<Shape, 1> shapes;
  bool moves = false;
};

/// The values that the predecessors pass to `argument`.
inline auto getIncoming(mlir::BlockArgument argument) {
  return llvm::map_range(
      argument.getOwner()->getUses(), [argument](mlir::BlockOperand &edge) {
        auto branch = mlir::cast<mlir::BranchOpInterface>(edge.getOwner());
        return std::pair(&edge,
                         branch.getSuccessorOperands(
                             edge.getOperandNumber())[argument.getArgNumber()]);
      });
}

} // namespace vetsc::storage

#endif // VETSC_LIB_STORAGE_RESOLVER_H
