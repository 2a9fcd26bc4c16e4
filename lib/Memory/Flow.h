//===- Flow.h - The edges, loops and order of a function's blocks ---------===//

#ifndef VETSC_LIB_MEMORY_FLOW_H
#define VETSC_LIB_MEMORY_FLOW_H

#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace vetsc::memory {

/// One of the ways out of a block.
struct Edge {
  mlir::Block *from;
  unsigned index;

  bool operator==(const Edge &) const = default;
  mlir::Block *getTarget() const { return from->getSuccessor(index); }
  /// What the edge passes to the arguments of its target.
  mlir::MutableOperandRange getOperands() const;
  mlir::Value getOperand(mlir::BlockArgument argument) const {
    return getOperands()[argument.getArgNumber()].get();
  }
};

llvm::SmallVector<Edge, 4> getEdgesInto(mlir::Block *block);

/// Valid for as long as no edge is added or removed.
class Flow {
public:
  explicit Flow(mlir::Region &body);

  /// The reachable blocks, each after those with a forward edge to it, and
  /// with the blocks of each loop together.
  llvm::ArrayRef<mlir::Block *> getOrder() const { return order; }
  bool isReachable(mlir::Block *block) const {
    return dominance.isReachableFromEntry(block);
  }
  bool isHeader(mlir::Block *block) const {
    return loops && loops->isLoopHeader(block);
  }
  bool isBackEdge(const Edge &edge) const;
  /// The innermost loop round `block`, or null.
  mlir::CFGLoop *getLoop(mlir::Block *block) const {
    return loops ? loops->getLoopFor(block) : nullptr;
  }
  mlir::Block *getDominator(mlir::Block *block);

  mlir::DominanceInfo dominance;

private:
  std::optional<mlir::CFGLoopInfo> loops;
  std::vector<mlir::Block *> order;
};

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_FLOW_H
