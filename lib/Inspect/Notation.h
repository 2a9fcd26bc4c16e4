//===- Notation.h - A BMG's values as a Solidity programmer writes them ---===//

#ifndef VETSC_LIB_INSPECT_NOTATION_H
#define VETSC_LIB_INSPECT_NOTATION_H

#include "lib/Dialect/BMG/BMGOps.h"
#include "llvm/ADT/StringSet.h"

namespace vetsc::inspect {

/// The variables of one contract, with names that are safe to show.
class VariableNames {
public:
  explicit VariableNames(evm::ContractOp contract);

  /// Prints `lots[k].seller`, calling `printKey` for each of the first
  /// `numKeys` keys. Further keys are shown as `[*]`.
  void print(llvm::raw_ostream &os, mlir::Attribute var, unsigned numKeys,
             llvm::function_ref<void(unsigned)> printKey) const;
  /// The same, with no key given.
  std::string getPattern(bmg::VarOp var) const;
  bool isRoot(llvm::StringRef name) const { return roots.contains(name); }
  bmg::VarOp lookup(mlir::Attribute var) const {
    return entries.find(var)->second.op;
  }

private:
  struct Entry {
    bmg::VarOp op;
    /// What comes before each key, and after the last.
    llvm::SmallVector<std::string, 3> parts;
  };
  llvm::DenseMap<mlir::Attribute, Entry> entries;
  llvm::StringSet<> roots;
};

/// Prints values as infix expressions, down to those that have a name.
class ExpressionPrinter {
public:
  ExpressionPrinter(llvm::raw_ostream &os, bmg::TransitionOp transition,
                    const VariableNames &variables);

  void print(mlir::Value value) { print(value, Precedence::Lowest); }
  void printList(mlir::ValueRange values);
  /// Prints whether `value` is other than zero.
  void printCondition(mlir::Value value) {
    printTest(value, /*expected=*/true, Precedence::Lowest);
  }
  /// Prints how `op` computes its result, even if that has a name.
  void printDefinition(mlir::Operation *op) { printOp(op, Precedence::Lowest); }
  void printAccess(mlir::Attribute var, mlir::ValueRange keys);

  llvm::DenseMap<mlir::Value, std::string> names;
  /// The named values and the reads that were printed, other than in keys.
  llvm::SmallVector<mlir::Value> mentioned;

private:
  enum class Precedence { Lowest, Or, And, Comparison, Sum, Product, Atom };

  void print(mlir::Value value, Precedence around);
  void printTest(mlir::Value value, bool expected, Precedence around);
  void printOp(mlir::Operation *op, Precedence around);
  void printArithmetic(evm::ArithmeticOp op, Precedence around);
  void printInfix(mlir::Value lhs, llvm::StringRef symbol, mlir::Value rhs,
                  Precedence own, Precedence around);
  void printJunction(mlir::Operation *op, bool expected, Precedence around);
  void printCall(llvm::StringRef name, mlir::ValueRange arguments);
  void printArgument(evm::ArgOp arg);
  void printHash(evm::HashOp hash);
  void printWord(const Word &word);
  void bracket(bool needed, llvm::function_ref<void()> printInside);

  llvm::raw_ostream &os;
  const VariableNames &variables;
  /// By head word; empty where the ABI gives no usable name.
  llvm::SmallVector<llvm::StringRef> parameters;
};

/// Whether `op` brings in a value from the transaction or from the state.
bool isRead(mlir::Operation *op);

} // namespace vetsc::inspect

#endif // VETSC_LIB_INSPECT_NOTATION_H
