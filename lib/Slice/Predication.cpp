//===- Predication.cpp - Turns control flow into predicates ---------------===//
//
// A vertex's predicate is its dominator's, and the condition of getting from
// there to it. The latter also picks the values of its block's arguments.
//
//===----------------------------------------------------------------------===//

#include "lib/Slice/Predication.h"

#include "lib/Slice/Clearing.h"
#include "lib/Slice/ControlFlow.h"
#include "lib/Slice/Counters.h"
#include "lib/Slice/Translator.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::slice;

namespace {
/// The conditions of a body's vertices, as far as they are translated.
struct Progress {
  const Body &body;
  /// Of getting to each vertex from its dominator, and from the body's entry.
  Nodes local, predicates;
};

class Predicator {
public:
  Predicator(evm::FuncOp function, const Variables &variables, Graph &graph)
      : variables(variables), graph(graph), flow(function),
        state(graph, variables), values(graph, state, function.getContext()) {}

  void run(evm::FuncOp function);

private:
  Progress translateBody(const Body &body, Node *context);
  void translateBlock(Block *block, Guard guard);
  void translateLoop(const Vertex &vertex, NodesRef inits, Guard guard);
  Nodes getConditions(const Progress &progress, ArrayRef<Edge> edges,
                      unsigned dominator);
  Nodes mergeArguments(Block *block, ArrayRef<Edge> edges, NodesRef conditions);

  const Variables &variables;
  Graph &graph;
  ControlFlow flow;
  State state;
  Translator values;
  /// The condition of taking each branch, given that its vertex is reached. A
  /// branch that is absent is never taken.
  DenseMap<BlockOperand *, Node *> taken;
};
} // namespace

/// The conditions of taking `edges`, given that `dominator` is reached.
Nodes Predicator::getConditions(const Progress &progress, ArrayRef<Edge> edges,
                                unsigned dominator) {
  return llvm::map_to_vector<4>(edges, [&](Edge edge) {
    Nodes parts = {taken.lookup_or(edge.branch, graph.never)};
    for (unsigned i = edge.from; i != dominator;
         i = progress.body.vertices[i].dominator)
      parts.push_back(progress.local[i]);
    return graph.all(parts);
  });
}

/// The values that `block` gets, given that one of `edges` is taken.
Nodes Predicator::mergeArguments(Block *block, ArrayRef<Edge> edges,
                                 NodesRef conditions) {
  Nodes merged(block->getNumArguments(), nullptr);
  if (merged.empty())
    return merged;
  for (auto [edge, condition] : llvm::reverse(llvm::zip(edges, conditions))) {
    if (condition == graph.never)
      continue;
    OperandRange operands = edge.getOperands();
    for (auto [i, node] : llvm::enumerate(merged)) {
      Node *value = values.lookup(operands[i]);
      node = node ? graph.select(condition, value, node) : value;
    }
  }
  llvm::replace(merged, static_cast<Node *>(nullptr), graph.never);
  return merged;
}

void Predicator::translateBlock(Block *block, Guard guard) {
  for (Operation &op : *block)
    values.translate(&op, guard);

  Operation *terminator = &block->back();
  MutableArrayRef<BlockOperand> branches = terminator->getBlockOperands();
  for (BlockOperand &branch : branches)
    taken[&branch] = graph.always;
  auto branch = dyn_cast<evm::CondBranchOp>(terminator);
  if (!branch)
    return;
  graph.setOrigin(terminator);
  Node *condition = graph.truth(values.lookup(branch.getCondition()));
  if (!flow.canSucceed(branch.getFalseDest()))
    return state.require(condition, guard);
  if (!flow.canSucceed(branch.getTrueDest()))
    return state.require(graph.negate(condition), guard);
  condition = state.decide(condition, guard.context);
  taken[&branches[0]] = condition;
  taken[&branches[1]] = graph.negate(condition);
}

static void collectChanges(const Body &body, Changes &changes) {
  for (const Vertex &vertex : body.vertices) {
    if (vertex.loop)
      collectChanges(*vertex.loop, changes);
    else
      for (Operation &op : *vertex.block)
        addChanges(&op, changes);
  }
}

void Predicator::translateLoop(const Vertex &vertex, NodesRef inits,
                               Guard guard) {
  const Body &body = *vertex.loop;
  Changes changes;
  collectChanges(body, changes);

  Scope &scope = graph.enterScope();
  state.forget(changes);
  for (auto [argument, node] : llvm::zip(vertex.block->getArguments(),
                                         carryArguments(graph, body, inits)))
    values.define(argument, node);
  Progress progress = translateBody(body, guard.context);

  unsigned latch = body.backEdges.front().from;
  for (Edge edge : body.backEdges)
    latch = body.findCommonDominator(latch, edge.from);
  scope.next = mergeArguments(vertex.block, body.backEdges,
                              getConditions(progress, body.backEdges, latch));
  if (scope.carried.size() > inits.size())
    scope.next.push_back(graph.add(scope.carried.back(), 1));
  scope.again = graph.any(getConditions(progress, body.backEdges, 0));
  Nodes exits = getConditions(progress, body.exits, 0);
  graph.setOrigin(&vertex.block->back());
  graph.leaveScope(guard.predicate);
  replaceClearingLoop(graph, scope, variables);
  state.forget(changes);

  // Exactly one exit is taken, so the last needs no condition of its own.
  for (Node *&exit : MutableArrayRef(exits).drop_back())
    exit = graph.truth(graph.import(exit));
  exits.back() = graph.negate(graph.any(NodesRef(exits).drop_back()));
  for (auto [edge, exit] : llvm::zip(body.exits, exits))
    taken[edge.branch] = exit;
}

Progress Predicator::translateBody(const Body &body, Node *context) {
  Progress progress{body};
  for (const Vertex &vertex : body.vertices) {
    bool isEntry = progress.local.empty();
    Nodes conditions =
        getConditions(progress, vertex.incoming, vertex.dominator);
    Node *local =
        vertex.followsDominator ? graph.always : graph.any(conditions);
    Guard guard;
    guard.predicate =
        isEntry ? local
                : graph.all({progress.predicates[vertex.dominator], local});
    guard.context = graph.all({context, guard.predicate});
    progress.local.push_back(local);
    progress.predicates.push_back(guard.predicate);
    if (guard.context == graph.never)
      continue;

    graph.setOrigin(&vertex.block->front());
    if (!isEntry) {
      Nodes arguments =
          mergeArguments(vertex.block, vertex.incoming, conditions);
      if (vertex.loop) {
        translateLoop(vertex, arguments, guard);
        continue;
      }
      for (auto [argument, node] :
           llvm::zip(vertex.block->getArguments(), arguments))
        values.define(argument, node);
    }
    translateBlock(vertex.block, guard);
  }
  return progress;
}

void Predicator::run(evm::FuncOp function) {
  graph.setOrigin(function);
  if (flow.getRoot().vertices.empty())
    state.require(graph.never, {graph.always, graph.always});
  translateBody(flow.getRoot(), graph.always);
}

void slice::predicate(evm::FuncOp function, const Variables &variables,
                      Graph &graph) {
  Predicator(function, variables, graph).run(function);
}
