//===- ControlFlow.h - A function as nested acyclic graphs ----------------===//

#ifndef VETSC_LIB_SLICE_CONTROLFLOW_H
#define VETSC_LIB_SLICE_CONTROLFLOW_H

#include "lib/Dialect/EVM/EVMOps.h"
#include "mlir/IR/Dominance.h"

#include <deque>

namespace vetsc::slice {

struct Body;

/// A branch, as seen from one body.
struct Edge {
  mlir::BlockOperand *branch;
  /// The vertex that it leaves.
  unsigned from;

  /// What it passes to the arguments of its target.
  mlir::OperandRange getOperands() const {
    return mlir::cast<mlir::BranchOpInterface>(branch->getOwner())
        .getSuccessorOperands(branch->getOperandNumber())
        .getForwardedOperands();
  }
};

/// A block, or a whole loop.
struct Vertex {
  /// For a loop, its header.
  mlir::Block *block;
  Body *loop = nullptr;
  llvm::SmallVector<Edge, 2> incoming;
  unsigned dominator = 0;
  /// Whether every run that gets to the dominator, and does not revert, gets
  /// here too.
  bool followsDominator = true;
};

/// A function, or one run of a loop.
struct Body {
  /// In topological order, the entry first.
  std::vector<Vertex> vertices;
  llvm::SmallVector<Edge, 1> backEdges, exits;

  unsigned findCommonDominator(unsigned a, unsigned b) const;
};

/// The blocks of a function from which it can still succeed. A branch to any
/// other block is a requirement, not control flow.
class ControlFlow {
public:
  /// A branch into the middle of a loop is replaced by `evm.unresolved`.
  explicit ControlFlow(evm::FuncOp function);

  /// It has no vertices if the function always reverts.
  const Body &getRoot() const { return bodies.front(); }
  bool canSucceed(mlir::Block *block) const { return positions.count(block); }

private:
  void orderBlocks(mlir::Region &region);
  bool cutIrreducibleEdges(mlir::DominanceInfo &dominance);
  void connect(mlir::BlockOperand &branch);
  void findDominators(Body &body);

  /// A vertex of a body.
  struct Place {
    Body *body = nullptr;
    unsigned vertex = 0;
  };

  /// In reverse post-order.
  std::vector<mlir::Block *> blocks;
  llvm::DenseMap<mlir::Block *, Place> positions;
  llvm::SmallVector<mlir::BlockOperand *> retreating;
  std::deque<Body> bodies;
  /// Where each loop stands in the body around it.
  llvm::DenseMap<Body *, Place> parents;
};

} // namespace vetsc::slice

#endif // VETSC_LIB_SLICE_CONTROLFLOW_H
