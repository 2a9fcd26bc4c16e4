//===- Counters.cpp - Pointers that move through a loop, as its counter ---===//

#include "lib/Slice/Counters.h"

#include "llvm/ADT/MapVector.h"

#include <numeric>

using namespace mlir;
using namespace vetsc;
using namespace vetsc::slice;

constexpr unsigned maxStepBits = 16;

/// The constant that every turn adds to `argument`, or 0.
static uint64_t getStep(const Body &body, BlockArgument argument) {
  Word step;
  for (Edge edge : body.backEdges) {
    auto next =
        edge.getOperands()[argument.getArgNumber()].getDefiningOp<evm::AddOp>();
    const Word *word = next ? evm::getConstant(next.getRhs()) : nullptr;
    if (!word || next.getLhs() != argument || (step != 0 && step != *word))
      return 0;
    step = *word;
  }
  return step.activeBits() <= maxStepBits ? step.low64() : 0;
}

Nodes slice::carryArguments(Graph &graph, const Body &body, NodesRef inits) {
  Scope &scope = graph.getScope();
  auto carry = [&](Node *init, uint64_t step) {
    Node *carried =
        graph.append({Kind::Carried, {}, {}, unsigned(scope.inits.size())});
    carried->sources = init->sources | Business;
    if (step == 1 && init->bits.activeBits() <= maxStepBits)
      carried->bits = Word::lowBits(gasBoundBits);
    scope.inits.push_back(init);
    return scope.carried.emplace_back(carried);
  };

  SmallVector<uint64_t> steps;
  Nodes values;
  Node *turns = nullptr;
  for (auto [argument, init] :
       llvm::zip(body.vertices[0].block->getArguments(), inits)) {
    values.push_back(carry(init, steps.emplace_back(getStep(body, argument))));
    if (!turns && steps.back() == 1 && init == graph.never)
      turns = values.back();
  }
  for (auto [value, init, step] : llvm::zip(values, inits, steps)) {
    unsigned i = value->number;
    auto keeps = [&](Edge edge) {
      return edge.getOperands()[i] == body.vertices[0].block->getArgument(i);
    };
    if (llvm::all_of(body.backEdges, keeps))
      value = init;
    if (!step || (step == 1 && init != graph.never && !init->isHash()))
      continue;
    turns = turns ? turns : carry(graph.never, 1);
    value = graph.build(
        Opcode::Add,
        {init, graph.build(Opcode::Mul, {turns, graph.constant(step)})});
  }
  return values;
}

using Factors = llvm::SmallMapVector<Node *, int64_t, 8>;

/// Adds or subtracts the terms of `node`, which does not wrap. A constant
/// counts in ones.
static void addTerms(Graph &graph, Factors &factors, Node *node, int sign,
                     unsigned depth = 0) {
  constexpr unsigned maxDepth = 6;
  auto isSmall = [](Node *part, unsigned bits) {
    return Graph::constantOf(part) && part->bits.activeBits() <= bits;
  };
  NodesRef parts = node->operands;
  if (isSmall(node, 2 * maxStepBits)) {
    factors[graph.always] += sign * int64_t(node->bits.low64());
  } else if (Graph::is(node, Opcode::Add) && depth < maxDepth) {
    for (Node *part : parts)
      addTerms(graph, factors, part, sign, depth + 1);
  } else if (Graph::is(node, Opcode::Shl) && isSmall(parts[0], 4) &&
             parts[1]->bits.activeBits() <= 2 * gasBoundBits) {
    factors[parts[1]] += sign * (int64_t(1) << parts[0]->bits.low64());
  } else if (Graph::is(node, Opcode::Mul) && isSmall(parts[1], maxStepBits)) {
    factors[parts[0]] += sign * int64_t(parts[1]->bits.low64());
  } else {
    factors[node] += sign;
  }
}

Node *slice::cancelCommonTerms(Graph &graph, Node *low, Node *high) {
  if (low->bits.activeBits() > 2 * gasBoundBits ||
      high->bits.activeBits() > 2 * gasBoundBits ||
      low->kind != Kind::Arithmetic || !low->scope->parent)
    return nullptr;
  Factors factors;
  addTerms(graph, factors, low, 1);
  addTerms(graph, factors, high, -1);
  int64_t unit = 0;
  for (auto [node, factor] : factors)
    unit = std::gcd(unit, factor);
  if (unit < 2)
    return nullptr;
  std::array<Node *, 2> sides = {graph.never, graph.never};
  for (auto [node, factor] : factors) {
    Node *&side = sides[factor < 0];
    side = graph.build(
        Opcode::Add,
        {side, graph.build(Opcode::Mul,
                           {node, graph.constant(std::abs(factor) / unit)})});
  }
  return graph.build(Opcode::Lt, sides);
}
