//===- Liveness.cpp - Takes the slice, and tags its nodes -----------------===//

#include "lib/Slice/Liveness.h"

using namespace vetsc;
using namespace vetsc::slice;
using bmg::Tags;

namespace {
class Marker {
public:
  explicit Marker(Graph &graph) : graph(graph) {}
  void markEffects(Scope &scope);
  void propagate();

private:
  void mark(Node *node, bool feedsCondition);
  void markCondition(Node *node);
  void visit(Node *node);

  Graph &graph;
  llvm::SmallVector<Node *, 64> worklist;
};
} // namespace

void Marker::mark(Node *node, bool feedsCondition) {
  if (node->live && (node->feedsCondition || !feedsCondition))
    return;
  node->live = true;
  node->feedsCondition = feedsCondition;
  worklist.push_back(node);
}

void Marker::markCondition(Node *node) {
  node->tags |= Tags::Condition;
  mark(node, true);
}

void Marker::markEffects(Scope &scope) {
  for (Node *node : scope.nodes) {
    if (node->isEffect())
      mark(node, false);
    else if (node->kind == Kind::Loop)
      markEffects(*node->body);
  }
}

static Tags getOwnTags(Node *node) {
  Tags variable = node->feedsCondition ? Tags::PredicateVariable : Tags::None;
  switch (node->kind) {
  case Kind::Copy:
    return mlir::isa<evm::HashOp>(node->origin)
               ? Tags::None
               : bmg::getTags(node->origin) | variable;
  case Kind::BlockHash:
    return bmg::getTags(node->origin) | variable;
  case Kind::Load:
  case Kind::Balance:
    return Tags::GlobalVariable | variable;
  case Kind::BalanceOf:
  case Kind::CodeSize:
  case Kind::Unknown:
    return variable;
  case Kind::Store:
  case Kind::Clear:
    return Tags::GlobalVariable;
  case Kind::Require:
    return Tags::Revert;
  case Kind::Pay:
  case Kind::Call:
  case Kind::SelfDestruct:
    return Tags::ExternalCall;
  default:
    return Tags::None;
  }
}

void Marker::visit(Node *node) {
  Tags own = getOwnTags(node);
  node->tags |= own;
  if (node->scope->loop)
    mark(node->scope->loop, false);
  if (node->predicate && node->predicate != graph.always) {
    node->tags |= Tags::UnderBranch;
    markCondition(node->predicate);
  }

  NodesRef operands = node->operands;
  if (node->kind == Kind::Require || node->kind == Kind::Select)
    markCondition(operands.consume_front());
  if (node->kind == Kind::Loop)
    markCondition(node->body->again);
  if (node->kind == Kind::Carried) {
    mark(node->scope->inits[node->number], node->feedsCondition);
    mark(node->scope->next[node->number], node->feedsCondition);
  }
  // A call's value is left out when it is zero.
  if (node->kind == Kind::Call && operands.front() == graph.never)
    operands.consume_front();
  // The keys of a variable in a condition are not themselves tested.
  bool isComputed = node->kind != Kind::Load && !node->isEffect();
  for (Node *operand : operands) {
    if (own == Tags::ExternalCall)
      operand->tags |= Tags::CallParameter;
    mark(operand, isComputed && node->feedsCondition);
  }
}

void Marker::propagate() {
  while (!worklist.empty())
    visit(worklist.pop_back_val());
}

void slice::markSlice(Graph &graph) {
  Marker marker(graph);
  marker.markEffects(graph.getRoot());
  marker.propagate();
}
