//===- FlowGraph.cpp - Pruning and ordering the blocks of a function ------===//

#include "lib/Lift/FlowGraph.h"

#include <numeric>

using namespace vetsc::lift;
using llvm::ArrayRef;
using llvm::BitVector;

Predecessors::Predecessors(ArrayRef<FlowNode> nodes) : ends(nodes.size() + 1) {
  auto forEachEdge = [&](auto visit) {
    for (auto [source, node] : llvm::enumerate(nodes))
      for (uint32_t target : node.successors)
        if (target != FlowGraph::revert)
          visit(source, target);
  };
  forEachEdge([&](uint32_t, uint32_t target) { ++ends[target]; });
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  sources.resize(ends.back());
  forEachEdge([&](uint32_t source, uint32_t target) {
    sources[--ends[target]] = source;
  });
}

static BitVector findSurvivors(ArrayRef<FlowNode> nodes,
                               const Predecessors &predecessors) {
  std::vector<uint32_t> pending;
  for (auto [index, node] : llvm::enumerate(nodes))
    if (node.successors.empty() && node.exit != FlowNode::Exit::Revert)
      pending.push_back(index);
  BitVector survivors(nodes.size());
  predecessors.walk(pending, [&](uint32_t node) {
    return !survivors[node] && (survivors[node] = true);
  });
  return survivors;
}

BitVector FlowGraph::findSurvivors() const {
  return ::findSurvivors(nodes, Predecessors(nodes));
}

size_t FlowGraph::countOperations() const {
  size_t count = 0;
  for (const FlowNode &node : nodes) {
    count += llvm::count_if(node.block->body, [](const Instruction &next) {
      return traits(next.opcode).kind != OpcodeKind::Stack;
    });
    if (node.successors.size() > 1)
      count += 2 * node.successors.size();
  }
  return count;
}

/// Of two successors, the one in more loops comes first; else the one that is
/// earlier in the code.
static std::vector<uint32_t> getReversePostOrder(ArrayRef<FlowNode> nodes,
                                                 BitVector unvisited,
                                                 ArrayRef<uint32_t> depths) {
  auto rank = [&](uint32_t node) {
    return std::pair(depths[node], ~nodes[node].block->pc);
  };
  std::vector<uint32_t> order, path = {0};
  unvisited.reset(0);
  while (!path.empty()) {
    std::optional<uint32_t> next;
    for (uint32_t successor : nodes[path.back()].successors)
      if (successor != FlowGraph::revert && unvisited[successor] &&
          (!next || rank(successor) < rank(*next)))
        next = successor;
    if (next) {
      unvisited.reset(*next);
      path.push_back(*next);
    } else {
      order.push_back(path.back());
      path.pop_back();
    }
  }
  std::reverse(order.begin(), order.end());
  return order;
}

static std::vector<uint32_t> getPositions(ArrayRef<uint32_t> order,
                                          size_t numNodes) {
  std::vector<uint32_t> positions(numNodes, FlowGraph::revert);
  for (auto [position, node] : llvm::enumerate(order))
    positions[node] = position;
  return positions;
}

/// Counts the loops around each node, and returns whether there is any.
static bool countLoops(ArrayRef<uint32_t> order,
                       const Predecessors &predecessors,
                       std::vector<uint32_t> &depths) {
  std::vector<uint32_t> positions = getPositions(order, depths.size());
  std::vector<uint32_t> lastHeader(depths.size(), FlowGraph::revert), pending;
  bool found = false;
  for (uint32_t header : order) {
    auto follows = [&](uint32_t node) {
      return positions[node] != FlowGraph::revert &&
             positions[node] >= positions[header];
    };
    llvm::copy_if(predecessors.of(header), std::back_inserter(pending),
                  follows);
    predecessors.walk(pending, [&](uint32_t node) {
      if (!follows(node) || std::exchange(lastHeader[node], header) == header)
        return false;
      ++depths[node];
      found = true;
      return node != header;
    });
  }
  return found;
}

void FlowGraph::prune() {
  Predecessors predecessors(nodes);
  BitVector survivors = ::findSurvivors(nodes, predecessors);
  std::vector<uint32_t> depths(nodes.size());
  std::vector<uint32_t> order = getReversePostOrder(nodes, survivors, depths);
  if (countLoops(order, predecessors, depths))
    order = getReversePostOrder(nodes, survivors, depths);

  std::vector<uint32_t> positions = getPositions(order, nodes.size());
  std::vector<FlowNode> kept;
  kept.reserve(order.size());
  for (uint32_t index : order)
    for (uint32_t &target :
         kept.emplace_back(std::move(nodes[index])).successors)
      if (target != revert)
        target = positions[target];
  if (!survivors[0])
    kept.front() = {.block = kept.front().block};
  nodes = std::move(kept);
}
