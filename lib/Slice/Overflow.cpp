//===- Overflow.cpp - The many spellings of an overflow check -------------===//
//
// As written, the check of a product divides by a variable, which is hard on a
// solver, and that of a sum looks like a comparison that the business wants.
//
//===----------------------------------------------------------------------===//

#include "lib/Slice/Overflow.h"

using namespace vetsc;
using namespace vetsc::slice;
using enum Opcode;

static bool isConstant(Node *node, const Word &word) {
  return Graph::constantOf(node) && node->bits == word;
}

static Node *overflows(Graph &graph, Opcode opcode, Node *a, Node *b) {
  if (Graph::constantOf(a) || (!Graph::constantOf(b) && a->id > b->id))
    std::swap(a, b);
  if (opcode == Add
          ? a->bits <= ~b->bits
          : a->bits.activeBits() + b->bits.activeBits() <= Word::numBits)
    return graph.never;
  Node *node = graph.share({Kind::Overflows, {a, b}, {}, unsigned(opcode)});
  node->bits = 1;
  return node;
}

/// The `x` of `max - x`, or null.
static Node *getComplement(Graph &graph, Node *node) {
  if (Graph::is(node, Not) ||
      (Graph::is(node, Sub) && isConstant(node->operands[0], Word::allOnes())))
    return node->operands.back();
  return Graph::constantOf(node) &&
                 (~node->bits).activeBits() <= Word::numBits / 2
             ? graph.constant(~node->bits)
             : nullptr;
}

/// The `y` for which `sum` is evidently `x + y`, or null.
static Node *getAddend(Graph &graph, Node *sum, Node *x) {
  auto withoutConstant = [](Node *node) {
    return Graph::is(node, Add) && Graph::constantOf(node->operands[1])
               ? node->operands[0]
               : node;
  };
  Node *outer = withoutConstant(sum), *inner = withoutConstant(x);
  if (outer != inner &&
      !(Graph::is(outer, Add) && llvm::is_contained(outer->operands, inner)))
    return nullptr;
  return graph.build(Sub, {sum, x});
}

/// `max - a < b` and `a + b < a` are overflows, and `a < a - b` is `a < b`.
static Node *normaliseLess(Graph &graph, Node *low, Node *high) {
  if (Node *addend = getComplement(graph, low))
    return overflows(graph, Add, addend, high);
  if (Graph::is(high, Sub) && high->operands[0] == low)
    return graph.truth(graph.build(Lt, high->operands));
  Node *addend = getAddend(graph, low, high);
  if (!addend)
    return nullptr;
  // Of `low` and `high`, the one that was computed later is what is checked.
  bool checksHigh = high->id > low->id;
  if (!Graph::constantOf(addend) || !addend->bits.isNegative())
    return checksHigh ? graph.truth(graph.build(Lt, {low, addend}))
                      : overflows(graph, Add, high, addend);
  Node *amount = graph.constant(-addend->bits);
  return graph.negate(checksHigh
                          ? overflows(graph, Add, low, amount)
                          : graph.truth(graph.build(Lt, {high, amount})));
}

namespace {
/// A test that `divisor * factor` fits, which with a divisor of zero is instead
/// a test that the factor is zero.
struct ProductCheck {
  Node *divisor = nullptr, *factor = nullptr;
};
} // namespace

/// Matches `a * b / a == b` and `max / a >= b`.
static ProductCheck matchProductCheck(Graph &graph, Node *condition) {
  if (Graph::is(condition, IsZero) && Graph::is(condition->operands[0], Lt)) {
    NodesRef sides = condition->operands[0]->operands;
    if (Graph::is(sides[0], Div) &&
        isConstant(sides[0]->operands[0], Word::allOnes()))
      return {sides[0]->operands[1], sides[1]};
  }
  for (unsigned i = 0; i < 2 && Graph::is(condition, Eq); ++i) {
    Node *quotient = condition->operands[i],
         *factor = condition->operands[1 - i];
    if (Graph::is(quotient, Div) &&
        quotient->operands[0] ==
            graph.build(Mul, {quotient->operands[1], factor}))
      return {quotient->operands[1], factor};
  }
  return {};
}

Node *slice::normaliseOverflowChecks(Graph &graph, Node *condition) {
  NodesRef parts = Graph::partsOf(Kind::Any, condition);
  for (Node *part : parts) {
    auto [divisor, factor] = matchProductCheck(graph, part);
    if (!divisor)
      continue;
    Node *fits = graph.negate(overflows(graph, Mul, divisor, factor));
    Node *isZero = graph.negate(graph.truth(divisor));
    if (parts.size() == 2 && llvm::is_contained(parts, isZero))
      return fits;
    if (parts.size() == 1)
      return graph.all({fits, graph.any({graph.negate(isZero),
                                         graph.negate(graph.truth(factor))})});
  }

  bool isNegated = Graph::is(condition, IsZero);
  Node *test = isNegated ? condition->operands[0] : condition,
       *normal = nullptr;
  if (Graph::is(test, Lt))
    normal = normaliseLess(graph, test->operands[0], test->operands[1]);
  else if (isNegated && Graph::is(test, Eq) &&
           isConstant(test->operands[1], Word::allOnes()))
    normal = overflows(graph, Add, test->operands[0], graph.always);
  return !normal ? condition : isNegated ? graph.negate(normal) : normal;
}

Node *slice::getOverflowingCounter(Node *condition) {
  return condition->kind == Kind::Overflows &&
                 condition->number == unsigned(Add) &&
                 isConstant(condition->operands[1], 1)
             ? condition->operands[0]
             : nullptr;
}
