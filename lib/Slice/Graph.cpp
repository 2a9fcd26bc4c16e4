//===- Graph.cpp - A transition's values and effects, before they are ops -===//

#include "lib/Slice/Graph.h"

#include "lib/EVM/Keccak.h"

using namespace vetsc;
using namespace vetsc::slice;

Graph::Graph() : scopes(1), scope(&scopes.front()) {
  never = constant(0);
  always = constant(1);
  never->negation = always;
  always->negation = never;
}

unsigned Graph::IdentityInfo::getHashValue(const Identity &identity) {
  uint64_t hash = uintptr_t(identity.attribute.getAsOpaquePointer()) +
                  (uint64_t(identity.number) << 8) + unsigned(identity.kind);
  constexpr uint64_t goldenRatio = 0x9e3779b97f4a7c15;
  for (Node *operand : identity.operands)
    hash = hash * goldenRatio + operand->id;
  return hash * goldenRatio >> 32;
}

Scope &Graph::enterScope() {
  scope = &scopes.emplace_back(Scope{scope, scope->depth + 1});
  return *scope;
}

void Graph::leaveScope(Node *predicate) {
  Scope *body = std::exchange(scope, scope->parent);
  body->loop = append({Kind::Loop}, predicate);
  body->loop->body = body;
}

Node *Graph::allocate(const Identity &identity, Scope &home) {
  auto *node = new (allocator) Node{identity};
  node->operands = NodesRef(identity.operands).copy(allocator);
  node->id = ++numNodes;
  node->scope = &home;
  node->origin = origin;
  for (Node *operand : identity.operands)
    node->sources |= operand->sources;
  home.nodes.push_back(node);
  return node;
}

Node *Graph::append(const Identity &identity, Node *predicate) {
  Node *node = allocate(identity, *scope);
  node->predicate = predicate;
  return node;
}

Node *Graph::find(const Identity &identity) const {
  auto found = shared.find_as(identity);
  return found == shared.end() ? nullptr : *found;
}

Node *Graph::share(const Identity &identity, const Node *after) {
  if (Node *node = find(identity))
    return node;
  Scope *home = after ? after->scope : &getRoot();
  for (Node *operand : identity.operands)
    if (operand->scope->depth > home->depth)
      home = operand->scope;
  Node *node =
      allocate(identity, identity.kind == Kind::Result ? *home->parent : *home);
  shared.insert(node);
  return node;
}

Node *Graph::import(Node *node) {
  if (!node->scope->loop)
    return node;
  // Keeping the negation outside shows that two exits exclude each other.
  if (is(node, Opcode::IsZero))
    return build(Opcode::IsZero, import(node->operands[0]));
  Node *result = find({Kind::Result, node});
  if (!result) {
    result = share({Kind::Result, node});
    result->bits = node->bits;
    result->sources |= node->scope->again->sources;
    node->scope->results.push_back(result);
  }
  return import(result);
}

Node *Graph::constant(const Word &word) {
  Node *&node = constants[word];
  if (!node) {
    node = allocate({Kind::Constant}, getRoot());
    node->bits = word;
  }
  return node;
}

/// Mostly for a copy from storage to storage, which first compares the two
/// slots.
Node *Graph::simplifyEquality(Node *a, Node *b) {
  if (a->negation == b && a->isBoolean() && b->isBoolean())
    return never;
  if (a->isHash() && constantOf(b) &&
      (b->bits.fitsIn64() ||
       (a->kind == Kind::Unknown && b->bits == keccak(llvm::StringRef()))))
    return never;
  if (is(a, Opcode::Add) && is(b, Opcode::Add))
    for (unsigned i : {0, 1})
      for (unsigned j : {0, 1})
        if (a->operands[i] == b->operands[j])
          return build(Opcode::Eq, {a->operands[1 - i], b->operands[1 - j]});
  return nullptr;
}

Node *Graph::make(Opcode opcode, NodesRef operands) {
  if (opcode == Opcode::Eq)
    if (Node *simpler = simplifyEquality(operands[0], operands[1]))
      return simpler;
  Identity identity{Kind::Arithmetic, operands, {}, unsigned(opcode)};
  if (isCommutative(opcode)) {
    std::array<Node *, 2> swapped = {operands[1], operands[0]};
    if (Node *node = find({Kind::Arithmetic, swapped, {}, identity.number}))
      return node;
  }
  unsigned numOld = numNodes;
  Node *node = share(identity);
  if (node->id > numOld) {
    llvm::SmallVector<evm::PossibleBits, 3> bits;
    for (Node *operand : operands)
      bits.push_back({operand->bits, operand->kind == Kind::Constant});
    node->bits = evm::getPossibleBits(opcode, bits);
  }
  return node;
}

/// Whether `node` is a choice that may, at once or after another, be a
/// constant.
static bool hasConstantSide(Node *node, unsigned depth = 0) {
  constexpr unsigned maxDepth = 2;
  return node->kind == Kind::Select && depth < maxDepth &&
         llvm::any_of(
             node->operands.drop_front(),
             [&](Node *side) {
               return Graph::constantOf(side) ||
                      hasConstantSide(side, depth + 1);
             });
}

/// A search gives an index or a constant, and is then asked which. This
/// compares each side of the choice that is operand `i`.
Node *Graph::compareSides(Opcode opcode, NodesRef operands, unsigned i,
                          unsigned depth) {
  if (!hasConstantSide(operands[i], depth))
    return build(opcode, operands);
  auto compare = [&](Node *side) {
    return compareSides(
        opcode, {i ? operands[0] : side, i ? side : operands[1]}, i, depth + 1);
  };
  NodesRef choice = operands[i]->operands;
  Node *ifTrue = compare(choice[1]);
  return select(choice[0], ifTrue, compare(choice[2]));
}

Node *Graph::compute(Opcode opcode, NodesRef operands) {
  if (opcode == Opcode::IsZero)
    return asBoolean(negate(truth(operands[0])));
  if ((opcode == Opcode::And || opcode == Opcode::Or) &&
      operands[0]->isBoolean() && operands[1]->isBoolean()) {
    std::array<Node *, 2> parts = {truth(operands[0]), truth(operands[1])};
    return asBoolean(opcode == Opcode::And ? all(parts) : any(parts));
  }
  if (opcode == Opcode::Exp && operands[1] == constant(2))
    return build(Opcode::Mul, {operands[0], operands[0]});
  // A remainder is below any divisor but zero.
  if (opcode == Opcode::Lt && is(operands[0], Opcode::Mod) &&
      operands[0]->operands[1] == operands[1])
    return asBoolean(truth(operands[1]));
  if (isComparison(opcode))
    for (unsigned i : {0, 1})
      if (constantOf(operands[1 - i]) && hasConstantSide(operands[i]))
        return compareSides(opcode, operands, i);
  return build(opcode, operands);
}

Node *Graph::select(Node *condition, Node *ifTrue, Node *ifFalse) {
  if (is(condition, Opcode::IsZero))
    return select(truth(condition->operands[0]), ifFalse, ifTrue);
  if (ifTrue->kind == Kind::Select && ifTrue->operands[0] == condition)
    ifTrue = ifTrue->operands[1];
  if (ifFalse->kind == Kind::Select && ifFalse->operands[0] == condition)
    ifFalse = ifFalse->operands[2];
  if (condition == always || ifTrue == ifFalse)
    return ifTrue;
  if (condition == never)
    return ifFalse;
  // SafeMath returns early from multiplying by zero.
  if (ifFalse == never && (ifTrue == condition ||
                           (is(ifTrue, Opcode::Mul) &&
                            llvm::is_contained(ifTrue->operands, condition))))
    return ifTrue;

  Node *logic = selectAsLogic(condition, truth(ifTrue), truth(ifFalse));
  if (logic && ifTrue->isBoolean() && ifFalse->isBoolean())
    return asBoolean(logic);
  Node *node = share({Kind::Select, {condition, ifTrue, ifFalse}});
  node->bits = ifTrue->bits | ifFalse->bits;
  node->truth = logic ? logic : node;
  return node;
}
