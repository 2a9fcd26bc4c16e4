//===- Clearing.cpp - Recognises loops that only reset an array -----------===//

#include "lib/Slice/Clearing.h"

#include "lib/Dialect/BMG/Variables.h"

using namespace vetsc;
using namespace vetsc::slice;

namespace {
/// A loop that counts `index` up by one while it is below a fixed `end`.
struct Sweep {
  Graph &graph;
  Scope &body;
  const Variables &variables;
  Node *index, *end;
  /// What is added to `index` to give the element; set by the first reset.
  Node *base = nullptr;

  bool isElement(Node *key);
  bool isLength(Node *node) const;
  std::optional<NodesRef> getOuterKeys(Node *effect);
};
} // namespace

bool Sweep::isLength(Node *node) const {
  return node->kind == Kind::Load &&
         variables.lookup(node->attribute).getKind() != bmg::VarKind::Value;
}

bool Sweep::isElement(Node *key) {
  Node *distance = graph.build(Opcode::Sub, {key, index});
  base = base ? base : distance;
  return distance == base && base->scope != &body;
}

/// The keys of the array whose element at `index` is wholly reset by `effect`.
std::optional<NodesRef> Sweep::getOuterKeys(Node *effect) {
  if (effect->kind != Kind::Store && effect->kind != Kind::Clear)
    return std::nullopt;
  bmg::VarOp var = variables.lookup(effect->attribute);
  NodesRef keys =
      effect->operands.drop_back(effect->kind == Kind::Store ? 1 : 2);
  Node *last = effect->operands.back();
  // The elements past an inner array's length are reset already.
  bool resets =
      effect->kind == Kind::Store
          ? last == graph.constant(bmg::getInitialValue(var.getKind()))
          : effect->operands[keys.size()] == graph.never && isLength(last) &&
                last->operands == keys;
  if (!resets || keys.empty() || !isElement(keys.back()) ||
      !var.getStep(keys.size() - 1).isArray())
    return std::nullopt;

  // So is an inner array or string that is skipped for being empty.
  bool isInner =
      effect->kind == Kind::Clear || var.getKind() != bmg::VarKind::Value;
  for (Node *part : Graph::partsOf(Kind::All, effect->predicate))
    if (part != body.again &&
        !(isInner && isLength(part) && part->operands == keys))
      return std::nullopt;
  if (!graph.implies(effect->predicate, body.again) ||
      llvm::any_of(keys.drop_back(),
                   [&](Node *key) { return key->scope == &body; }))
    return std::nullopt;
  return keys.drop_back();
}

/// Old compilers push by resizing, which clears from the new length up to the
/// old. That is nothing, short of a length that wraps around.
static bool isEmptyRange(Graph &graph, Node *from, Node *to) {
  return graph.build(Opcode::Lt, {from, to}) == graph.never ||
         from == graph.add(to, 1);
}

void slice::replaceClearingLoop(Graph &graph, Scope &body,
                                const Variables &variables) {
  if (!Graph::is(body.again, Opcode::Lt))
    return;
  Sweep sweep{graph, body, variables, body.again->operands[0],
              body.again->operands[1]};
  Node *index = sweep.index;
  if (index->kind != Kind::Carried || index->scope != &body ||
      sweep.end->scope == &body ||
      body.next[index->number] != graph.add(index, 1))
    return;

  llvm::SmallVector<std::pair<Node *, NodesRef>> resets;
  auto hasEffect = [](Node *node) {
    return node->isEffect() || node->kind == Kind::Loop;
  };
  for (Node *node : body.nodes) {
    if (node->kind == Kind::Load && !sweep.isLength(node))
      return;
    if (node->kind == Kind::Loop && llvm::any_of(node->body->nodes, hasEffect))
      return;
    if (!node->isEffect())
      continue;
    std::optional<NodesRef> keys = sweep.getOuterKeys(node);
    if (!keys)
      return;
    resets.emplace_back(node, *keys);
  }

  for (auto [effect, keys] : resets) {
    effect->dropped = true;
    Node *from =
        graph.build(Opcode::Add, {sweep.base, body.inits[index->number]});
    Node *to = graph.build(Opcode::Add, {sweep.base, sweep.end});
    if (isEmptyRange(graph, from, to))
      continue;
    Nodes operands(keys);
    operands.append({from, to});
    graph.append({Kind::Clear, operands, effect->attribute},
                 body.loop->predicate);
  }
}
