//===- State.cpp - What is known at one point of a transition -------------===//

#include "lib/Slice/State.h"

#include "lib/Slice/Overflow.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::slice;

State::Write *State::record(Node *node, Node *context, Write *previous) {
  return new (allocator) Write{node, context, previous};
}

State::Write *State::getLastWrite(Attribute var) {
  Write *&last = lastWrites[var];
  if (barrier && (!last || last->node->id < barrier->node->id) &&
      (!var || variables.lookup(var).getPlace() != bmg::Place::Immutable))
    return barrier;
  if (!last)
    last = record(graph.never, nullptr, nullptr);
  return last;
}

void State::forget(const Changes &changes) {
  Write *marker = record(graph.append({Kind::Marker}), nullptr, nullptr);
  if (changes.everything)
    barrier = marker;
  for (Attribute var : changes.variables)
    lastWrites[var] = marker;
}

static bool areDistinct(NodesRef a, NodesRef b) {
  return llvm::any_of(llvm::zip(a, b), [](auto keys) {
    auto [x, y] = keys;
    return x != y && Graph::constantOf(x) && Graph::constantOf(y);
  });
}

/// A value that was stored at `keys` or loaded from there, and is still there.
Node *State::findValue(Attribute var, NodesRef keys, Node *context) {
  constexpr unsigned maxStoresSkipped = 16;
  Write *write = getLastWrite(var);
  for (unsigned i = 0; i < maxStoresSkipped; ++i, write = write->previous) {
    if (Node *load = graph.find({Kind::Load, keys, var, write->node->id}))
      return load;
    if (write->node->kind != Kind::Store)
      break;
    NodesRef stored = write->node->operands;
    if (stored.drop_back() == keys && graph.implies(context, write->context))
      return stored.back();
    if (!areDistinct(stored.drop_back(), keys) &&
        !graph.implies(context, graph.negate(write->context)))
      break;
  }
  return nullptr;
}

Node *State::load(Attribute var, NodesRef keys, Guard guard) {
  Word bits = Word::lowBits(variables.lookup(var).getBits());
  if (Node *value = findValue(var, keys, guard.context))
    return graph.mask(value, bits);
  Write *write = getLastWrite(var);
  write->wasRead = true;
  Node *node =
      graph.share({Kind::Load, keys, var, write->node->id}, write->node);
  node->bits = bits;
  node->sources = Business;
  return node;
}

void State::store(Attribute var, NodesRef keys, Node *value, Guard guard) {
  Word bits = Word::lowBits(variables.lookup(var).getBits());
  if (Graph::is(value, Opcode::And))
    if (const Word *mask = Graph::constantOf(value->operands[1]);
        mask && (*mask & bits) == bits)
      value = value->operands[0];
  if (const Word *word = Graph::constantOf(value))
    value = graph.constant(*word & bits);
  if (findValue(var, keys, guard.context) == value)
    return;

  // The store before is needless if nothing read it and this one covers it.
  Write *previous = getLastWrite(var);
  Node *earlier = previous->node;
  if (earlier->kind == Kind::Store && !previous->wasRead &&
      earlier->scope == &graph.getScope() &&
      earlier->operands.drop_back() == keys &&
      (earlier->operands.back() == value ||
       graph.implies(earlier->predicate, guard.predicate))) {
    earlier->dropped = true;
    guard = {graph.any({earlier->predicate, guard.predicate}),
             graph.any({previous->context, guard.context})};
    previous = previous->previous;
  }
  Nodes operands(keys);
  operands.push_back(value);
  Node *node = graph.append({Kind::Store, operands, var}, guard.predicate);
  lastWrites[var] = record(node, guard.context, previous);
}

Node *State::readAccount(Kind kind, NodesRef account) {
  Node *change = getLastWrite(accounts())->node;
  Node *node = graph.share({kind, account, {}, change->id}, change);
  node->sources = Business;
  return node;
}

bool State::isKnown(Node *condition, Node *context) {
  if (graph.implies(context, condition))
    return true;
  // What a loop required is known only for the rest of that run of its body.
  Write fact = required.lookup(condition);
  if (fact.node && !fact.node->scope->loop &&
      graph.implies(context, fact.context))
    return true;
  // A counter that is below anything has room for one more.
  Node *counter = getOverflowingCounter(graph.negate(condition));
  return counter &&
         llvm::any_of(Graph::partsOf(Kind::All, context), [&](Node *known) {
           return Graph::is(known, Opcode::Lt) && known->operands[0] == counter;
         });
}

Node *State::refine(Node *value, Node *context) {
  while (value->kind == Kind::Select) {
    Node *condition = decide(value->operands[0], context);
    if (!Graph::constantOf(condition))
      break;
    value = value->operands[condition == graph.always ? 1 : 2];
  }
  return value;
}

Node *State::decide(Node *condition, Node *context) {
  auto settle = [&](Node *part) {
    if (isKnown(part, context))
      return graph.always;
    return isKnown(graph.negate(part), context) ? graph.never : part;
  };
  Node *whole = settle(condition);
  if (whole->kind != Kind::All && whole->kind != Kind::Any)
    return whole;
  Nodes parts = llvm::map_to_vector<4>(whole->operands, settle);
  return whole->kind == Kind::All ? graph.all(parts) : graph.any(parts);
}

/// Whether `condition` only says that a word of an answer is of its type.
static bool validatesAnswer(Node *condition) {
  for (unsigned i = 0; i < 2 && Graph::is(condition, Opcode::Eq); ++i) {
    Node *word = condition->operands[i], *cleaned = condition->operands[1 - i];
    if (word->kind == Kind::Answer &&
        ((Graph::is(cleaned, Opcode::And) && cleaned->operands[0] == word &&
          Graph::constantOf(cleaned->operands[1])) ||
         (Graph::is(cleaned, Opcode::IsZero) &&
          cleaned->operands[0] == word->negation)))
      return true;
  }
  return false;
}

/// Whether a check is the compiler's own housekeeping. To leave it out only
/// lets more transactions through, so no proof becomes false.
static bool isHousekeeping(Node *condition, Node *predicate) {
  if (condition->sources & (Plumbing | InputSize) ||
      predicate->sources & Plumbing || validatesAnswer(condition))
    return true;
  // Gas runs out long before a loop's counter does.
  if (Node *counter = condition->negation
                          ? getOverflowingCounter(condition->negation)
                          : nullptr)
    if (counter->kind == Kind::Carried)
      return true;
  return !condition->sources && condition->kind != Kind::Constant;
}

/// Notes the high bytes that a value lacks, given that `condition` is true. Old
/// compilers store a checked enum without masking it.
static void narrow(Node *condition) {
  bool isNegated = Graph::is(condition, Opcode::IsZero);
  Node *test = isNegated ? condition->operands[0] : condition;
  if (!Graph::is(test, Opcode::Lt))
    return;
  if (const Word *limit = Graph::constantOf(test->operands[!isNegated]))
    test->operands[isNegated]->bits &= Word::lowBits(
        llvm::alignTo(std::max(limit->activeBits(), 1U), CHAR_BIT));
}

/// An enum is checked to be in its range just before it is compared.
void State::dropRangeCheck(Node *requirement) {
  Node *earlier = std::exchange(lastRequirement, requirement);
  Node *test = requirement->operands[0];
  bool isEquality = Graph::is(test, Opcode::Eq);
  const Word *value =
      isEquality ? Graph::constantOf(test->operands[1]) : &graph.never->bits;
  if (!earlier || !value || !(isEquality || Graph::is(test, Opcode::IsZero)) ||
      earlier->scope != requirement->scope ||
      earlier->predicate != requirement->predicate)
    return;
  Node *excess = graph.negate(earlier->operands[0]);
  earlier->dropped = Graph::is(excess, Opcode::Lt) &&
                     excess->operands[1] == test->operands[0] &&
                     Graph::constantOf(excess->operands[0]) &&
                     *value <= excess->operands[0]->bits;
}

void State::require(Node *condition, Guard guard) {
  condition = decide(condition, guard.context);
  for (Node *given : Graph::partsOf(Kind::All, condition)) {
    Node *normal = normaliseOverflowChecks(graph, given);
    for (Node *part : Graph::partsOf(Kind::All, normal)) {
      Node *open = normal == given ? part : decide(part, guard.context);
      if (open == graph.always || isHousekeeping(open, guard.predicate))
        continue;
      Node *node = graph.append({Kind::Require, open}, guard.predicate);
      required[open] = {node, guard.context};
      dropRangeCheck(node);
      if (guard.context == graph.always && !node->scope->parent)
        narrow(open);
    }
  }
}
