//===- ControlFlow.cpp - A function as nested acyclic graphs --------------===//

#include "lib/Slice/ControlFlow.h"

#include "mlir/Analysis/CFGLoopInfo.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;
using namespace vetsc::slice;

unsigned Body::findCommonDominator(unsigned a, unsigned b) const {
  while (a != b) {
    unsigned &later = a > b ? a : b;
    later = vertices[later].dominator;
  }
  return a;
}

void ControlFlow::orderBlocks(Region &region) {
  positions.clear();
  blocks.clear();
  retreating.clear();

  SmallVector<Block *> worklist;
  for (Block &block : region)
    if (!block.getNumSuccessors() && !isa<evm::RevertOp>(block.back()))
      worklist.push_back(&block);
  DenseSet<Block *> viable(llvm::from_range, worklist);
  while (!worklist.empty())
    for (Block *predecessor : worklist.pop_back_val()->getPredecessors())
      if (viable.insert(predecessor).second)
        worklist.push_back(predecessor);

  positions.reserve(viable.size());
  for (Block *block : llvm::post_order(&region.front())) {
    if (!viable.contains(block))
      continue;
    for (BlockOperand &branch : block->back().getBlockOperands())
      if (!positions.count(branch.get()) && viable.contains(branch.get()))
        retreating.push_back(&branch);
    positions.try_emplace(block);
    blocks.push_back(block);
  }
  std::ranges::reverse(blocks);
}

bool ControlFlow::cutIrreducibleEdges(DominanceInfo &dominance) {
  llvm::erase_if(retreating, [&](BlockOperand *branch) {
    return dominance.dominates(branch->get(), branch->getOwner()->getBlock());
  });
  for (BlockOperand *branch : retreating) {
    Operation *op = branch->getOwner();
    OpBuilder builder(op->getContext());
    branch->set(builder.createBlock(op->getParentRegion(),
                                    op->getParentRegion()->end()));
    evm::UnresolvedOp::create(builder, op->getLoc(), "loop with two entries");
  }
  return !retreating.empty();
}

ControlFlow::ControlFlow(evm::FuncOp function) : bodies(1) {
  Region &region = function.getBody();
  orderBlocks(region);

  // Few functions have loops, and the others need no dominator tree.
  std::optional<CFGLoopInfo> loops;
  if (!retreating.empty()) {
    DominanceInfo dominance;
    if (cutIrreducibleEdges(dominance)) {
      dominance.invalidate();
      orderBlocks(region);
    }
    loops.emplace(dominance.getDomTree(&region));
  }

  auto getBody = [&](CFGLoop *loop) {
    return loop ? positions[loop->getHeader()].body : &bodies.front();
  };
  auto addVertex = [](Body *body, Vertex vertex) {
    body->vertices.push_back(std::move(vertex));
    return Place{body, unsigned(body->vertices.size() - 1)};
  };
  for (Block *block : blocks) {
    CFGLoop *loop = loops ? loops->getLoopFor(block) : nullptr;
    Body *body = getBody(loop);
    if (!body) {
      body = &bodies.emplace_back();
      parents[body] = addVertex(getBody(loop->getParentLoop()), {block, body});
    }
    positions[block] = addVertex(body, {block});
  }
  for (Block *block : blocks)
    for (BlockOperand &branch : block->back().getBlockOperands())
      if (canSucceed(branch.get()))
        connect(branch);
  for (Body &body : bodies)
    findDominators(body);
}

/// Makes `branch` an exit of each loop that it leaves, and an edge of the body
/// in which it stays.
void ControlFlow::connect(BlockOperand &branch) {
  Place from = positions[branch.getOwner()->getBlock()];
  Place to = positions[branch.get()];
  Place loop = to.vertex == 0 ? parents.lookup(to.body) : Place();
  for (; from.body != to.body && from.body != loop.body;
       from = parents[from.body])
    from.body->exits.push_back({&branch, from.vertex});

  Edge edge{&branch, from.vertex};
  if (from.body != to.body)
    loop.body->vertices[loop.vertex].incoming.push_back(edge);
  else if (to.vertex == 0)
    to.body->backEdges.push_back(edge);
  else
    to.body->vertices[to.vertex].incoming.push_back(edge);
}

/// In an acyclic graph, one sweep each way finds dominators and
/// post-dominators.
void ControlFlow::findDominators(Body &body) {
  for (Vertex &vertex :
       llvm::drop_begin(body.vertices, !body.vertices.empty())) {
    vertex.dominator = vertex.incoming.front().from;
    for (Edge edge : vertex.incoming)
      vertex.dominator = body.findCommonDominator(vertex.dominator, edge.from);
  }

  // No vertex is post-dominated by the entry, so 0 means no successor so far.
  unsigned end = body.vertices.size();
  SmallVector<unsigned> after(end, 0);
  for (Edge edge : llvm::concat<Edge>(body.backEdges, body.exits))
    after[edge.from] = end;
  for (unsigned i = end; i-- > 0;) {
    if (!after[i])
      after[i] = end;
    for (Edge edge : body.vertices[i].incoming) {
      unsigned a = i, b = after[edge.from] ? after[edge.from] : i;
      while (a != b) {
        unsigned &earlier = a < b ? a : b;
        earlier = after[earlier];
      }
      after[edge.from] = a;
    }
  }
  for (unsigned i = 1; i < end; ++i)
    body.vertices[i].followsDominator = after[body.vertices[i].dominator] == i;
}
