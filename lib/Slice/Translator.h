//===- Translator.h - Turns operations into nodes -------------------------===//

#ifndef VETSC_LIB_SLICE_TRANSLATOR_H
#define VETSC_LIB_SLICE_TRANSLATOR_H

#include "lib/Slice/State.h"

namespace vetsc::slice {

/// Adds what `op` may change to `changes`.
void addChanges(mlir::Operation *op, Changes &changes);

/// Translates all operations but branches.
class Translator {
public:
  Translator(Graph &graph, State &state, mlir::MLIRContext *context)
      : graph(graph), state(state), context(context) {}

  void translate(mlir::Operation *op, Guard opGuard);

  Node *lookup(mlir::Value value);
  void define(mlir::Value value, Node *node) { nodes[value] = node; }

private:
  Nodes lookupAll(mlir::ValueRange values);
  /// The same, for use under the current guard only.
  Node *lookupHere(mlir::Value value);
  Nodes lookupHere(mlir::ValueRange values);
  void translateDeferred(mlir::Operation *root);
  Node *translateValue(mlir::Operation *op);
  Node *translateQuery(evm::QueryOp query);
  Node *translateHash(evm::HashOp hash);
  void translateEffect(mlir::Operation *op);
  Node *copy(mlir::Operation *op, mlir::Attribute attribute, unsigned number,
             const Word &bits);
  Node *unknown(llvm::StringRef reason, uint8_t sources, NodesRef inputs = {});
  Node *clobber(llvm::StringRef reason, bool isHashed = false);
  Node *pay(mlir::Value to, mlir::Value amount, mlir::Value gas);
  Node *call(Opcode opcode, mlir::Value callee, mlir::Value value,
             mlir::Attribute selector, mlir::ValueRange args);

  Graph &graph;
  State &state;
  mlir::MLIRContext *context;
  Guard guard = {};
  llvm::DenseMap<mlir::Value, Node *> nodes;
};

} // namespace vetsc::slice

#endif // VETSC_LIB_SLICE_TRANSLATOR_H
