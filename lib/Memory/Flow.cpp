//===- Flow.cpp - The edges, loops and order of a function's blocks -------===//

#include "lib/Memory/Flow.h"

#include "lib/Dialect/EVM/EVMOps.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

MutableOperandRange Edge::getOperands() const {
  if (auto branch = dyn_cast<evm::BranchOp>(from->back()))
    return branch.getDestOperandsMutable();
  auto branch = cast<evm::CondBranchOp>(from->back());
  return index == 0 ? branch.getTrueOperandsMutable()
                    : branch.getFalseOperandsMutable();
}

SmallVector<Edge, 4> memory::getEdgesInto(Block *block) {
  SmallVector<Edge, 4> edges;
  for (BlockOperand &use : block->getUses())
    edges.push_back({use.getOwner()->getBlock(), use.getOperandNumber()});
  return edges;
}

using Members = DenseMap<CFGLoop *, SmallVector<Block *>>;

static void appendLoop(CFGLoop *loop, const Flow &flow, const Members &members,
                       std::vector<Block *> &order) {
  for (Block *block : members.at(loop)) {
    CFGLoop *inner = flow.getLoop(block);
    if (inner == loop)
      order.push_back(block);
    else
      appendLoop(inner, flow, members, order);
  }
}

Flow::Flow(Region &body) {
  if (body.hasOneBlock()) {
    order.push_back(&body.front());
    return;
  }
  loops.emplace(dominance.getDomTree(&body));
  // A header also stands for its loop among the members of the loop outside.
  Members members;
  for (Block *block : llvm::ReversePostOrderTraversal<Block *>(&body.front())) {
    CFGLoop *loop = getLoop(block);
    members[loop].push_back(block);
    if (loop && loop->getHeader() == block)
      members[loop->getParentLoop()].push_back(block);
  }
  appendLoop(nullptr, *this, members, order);
}

bool Flow::isBackEdge(const Edge &edge) const {
  CFGLoop *loop = getLoop(edge.getTarget());
  return loop && loop->getHeader() == edge.getTarget() &&
         loop->contains(edge.from);
}

Block *Flow::getDominator(Block *block) {
  return dominance.getNode(block)->getIDom()->getBlock();
}
