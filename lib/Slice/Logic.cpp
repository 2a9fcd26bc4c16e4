//===- Logic.cpp - Keeps conditions small ---------------------------------===//

#include "lib/Slice/Graph.h"

using namespace vetsc;
using namespace vetsc::slice;

/// These bound the work for one condition; beyond them it is merely longer.
constexpr unsigned maxDepth = 4;
constexpr unsigned maxFlattened = 24;

static Kind dualOf(Kind kind) {
  return kind == Kind::All ? Kind::Any : Kind::All;
}

static void sortById(Nodes &nodes) {
  llvm::sort(nodes, [](Node *a, Node *b) { return a->id < b->id; });
}

Node *Graph::truth(Node *value) {
  if (value->truth)
    return value->truth;
  if (const Word *word = constantOf(value))
    return word->isZero() ? never : always;
  if (value->isHash())
    return always;
  auto [plain, negated] = getCondition(value);
  // A field is tested where it lies in its slot.
  if (is(plain, Opcode::Shl) && constantOf(plain->operands[0]) &&
      plain->bits.popCount() == plain->operands[1]->bits.popCount())
    plain = plain->operands[1];
  if (plain != value)
    plain = truth(plain);
  return value->truth = negated ? negate(plain) : plain;
}

Node *Graph::negate(Node *condition) {
  if (condition->negation)
    return condition->negation;
  if (is(condition, Opcode::IsZero))
    return condition->negation = truth(condition->operands[0]);
  condition->negation = make(Opcode::IsZero, condition);
  condition->negation->negation = condition;
  return condition->negation;
}

Node *Graph::asBoolean(Node *condition) {
  return condition->isBoolean() ? condition
                                : make(Opcode::IsZero, negate(condition));
}

/// The choice as `&&` or `||`, or null if it is neither.
Node *Graph::selectAsLogic(Node *condition, Node *ifTrue, Node *ifFalse) {
  Node *otherwise = negate(condition);
  if (implies(condition, ifTrue))
    return any({condition, ifFalse});
  if (ifFalse == never || implies(ifFalse, condition))
    return all({condition, ifTrue});
  if (implies(otherwise, ifFalse))
    return any({otherwise, ifTrue});
  if (ifTrue == never || implies(ifTrue, otherwise))
    return all({otherwise, ifFalse});
  return nullptr;
}

bool Graph::implies(Node *premise, Node *conclusion) {
  if (premise == conclusion || premise == never || conclusion == always)
    return true;
  NodesRef known = partsOf(Kind::All, premise);
  auto isKnown = [&](Node *part) { return llvm::is_contained(known, part); };
  return llvm::all_of(partsOf(Kind::All, conclusion), [&](Node *part) {
    return isKnown(part) ||
           (part->kind == Kind::Any && llvm::any_of(part->operands, isKnown));
  });
}

Node *Graph::join(Kind kind, NodesRef conditions, unsigned depth) {
  Node *neutral = kind == Kind::All ? always : never;
  Nodes parts;
  unsigned numGiven = 0;
  Node *last = neutral;
  for (Node *condition : conditions) {
    if (condition == neutral->negation)
      return condition;
    if (condition == neutral)
      continue;
    ++numGiven;
    last = condition;
    if (condition->kind == kind && condition->operands.size() <= maxFlattened)
      llvm::append_range(parts, condition->operands);
    else
      parts.push_back(condition);
  }
  if (numGiven <= 1)
    return last;
  sortById(parts);
  parts.erase(llvm::unique(parts), parts.end());
  if (parts.size() == 1)
    return parts.front();

  if (depth < maxDepth && parts.size() <= 2 * maxFlattened) {
    if (Node *simpler = reduce(kind, parts, depth))
      return simpler;
    if (Node *simpler = factor(kind, parts, depth))
      return simpler;
  }
  return makeJunction(kind, parts);
}

/// Uses each part to simplify the others: `a && !a`, `a && (a || b)`,
/// `a && (!a || b)` and their duals. Null if nothing changes.
Node *Graph::reduce(Kind kind, NodesRef parts, unsigned depth) {
  auto isPart = [&](Node *node) { return llvm::is_contained(parts, node); };
  Nodes reduced;
  for (Node *part : parts) {
    if (isPart(negate(part)))
      return kind == Kind::All ? never : always;
    if (part->kind != dualOf(kind)) {
      reduced.push_back(part);
    } else if (llvm::none_of(part->operands, isPart)) {
      Nodes kept(llvm::make_filter_range(
          part->operands, [&](Node *inner) { return !isPart(negate(inner)); }));
      reduced.push_back(kept.size() == part->operands.size()
                            ? part
                            : join(part->kind, kept, depth + 1));
    }
  }
  return parts == NodesRef(reduced) ? nullptr : join(kind, reduced, depth + 1);
}

/// `(a && b) || (a && c)` is `a && (b || c)`, which often vanishes; and its
/// dual. Null if the parts have nothing in common.
Node *Graph::factor(Kind kind, NodesRef parts, unsigned depth) {
  Kind dual = dualOf(kind);
  Nodes common(partsOf(dual, parts.front()));
  for (Node *part : parts.drop_front())
    llvm::erase_if(common, [&](Node *node) {
      return !llvm::is_contained(partsOf(dual, part), node);
    });
  if (common.empty())
    return nullptr;
  Nodes rests;
  for (Node *part : parts) {
    Nodes rest(partsOf(dual, part));
    llvm::erase_if(
        rest, [&](Node *node) { return llvm::is_contained(common, node); });
    rests.push_back(join(dual, rest, depth + 1));
  }
  common.push_back(join(kind, rests, depth + 1));
  return join(dual, common, depth + 1);
}

/// The negation is made at once, so that negating never recurses.
Node *Graph::makeJunction(Kind kind, NodesRef parts) {
  Node *node = share({kind, parts});
  if (node->negation)
    return node;
  Nodes negated;
  for (Node *part : parts)
    negated.push_back(negate(part));
  sortById(negated);
  Node *dual = share({dualOf(kind), negated});
  node->bits = dual->bits = 1;
  node->negation = dual;
  dual->negation = node;
  return node;
}
