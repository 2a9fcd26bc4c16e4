//===- FoldingBuilder.h - Builds arithmetic in normal form, once ----------===//

#ifndef VETSC_LIB_DIALECT_EVM_FOLDINGBUILDER_H
#define VETSC_LIB_DIALECT_EVM_FOLDINGBUILDER_H

#include "lib/Dialect/EVM/EVMOps.h"
#include "lib/Dialect/EVM/Simplifier.h"
#include "mlir/IR/Dominance.h"

namespace vetsc::evm {

/// The bits of `value` that may be set, as far as its definition shows.
Word getPossibleBits(mlir::Value value);

/// An OpBuilder for one function, whose `build`, `add`, `mask`, `shift` and
/// `getCondition` apply the rules of Simplifier.h and reuse equal operations.
///
/// Constants and `evm.env` go to the start of the entry block, and must not be
/// erased while the builder lives. Anything else may be.
class FoldingBuilder : public mlir::OpBuilder,
                       public Simplifier<FoldingBuilder, mlir::Value> {
public:
  /// Without `dominance`, only operations in the entry block and in the current
  /// one are reused. The insertion point starts at the end of `entry`.
  explicit FoldingBuilder(mlir::Block &entry,
                          mlir::DominanceInfo *dominance = nullptr);

  /// Sets the location of the operations built from now on.
  void setLoc(mlir::Location location) { loc = location; }
  mlir::Location getLoc() const { return loc; }
  /// Builds before `op` and with its location.
  void moveTo(mlir::Operation *op) {
    setInsertionPoint(op);
    loc = op->getLoc();
  }

  mlir::Type getWordType() const { return wordType; }
  mlir::Value constant(const Word &word);
  mlir::Value env(Opcode opcode);

  /// A simpler value for `op`, built just before it, or null. Call it on the
  /// users of a value that was replaced.
  mlir::Value refold(ArithmeticOp op);

  // The graph, for Simplifier.
  static const Word *constantOf(mlir::Value value) {
    return getConstant(value);
  }
  static bool is(mlir::Value value, Opcode opcode);
  static mlir::Value operandOf(mlir::Value value, unsigned index) {
    return value.getDefiningOp()->getOperand(index);
  }
  static Word possibleBitsOf(mlir::Value value) {
    return getPossibleBits(value);
  }
  mlir::Value make(Opcode opcode, llvm::ArrayRef<mlir::Value> operands);

private:
  bool isAvailable(mlir::Operation *op) const;

  mlir::Block &entry;
  mlir::DominanceInfo *dominance;
  mlir::Location loc;
  mlir::Type wordType;
  llvm::DenseMap<Word, mlir::Value> constants;
  llvm::SmallDenseMap<Opcode, mlir::Value, 8> environment;
};

} // namespace vetsc::evm

#endif // VETSC_LIB_DIALECT_EVM_FOLDINGBUILDER_H
