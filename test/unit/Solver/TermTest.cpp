//===- TermTest.cpp - Random terms against plain arithmetic ---------------===//

#include "lib/Solver/Rewriter.h"
#include "lib/Solver/Solver.h"

#include "llvm/ADT/DynamicAPInt.h"

#include <gtest/gtest.h>
#include <random>

using namespace llvm;
using namespace vetsc;

using Number = DynamicAPInt;

static Number toNumber(const Integer &value) { return Number(APInt(value)); }

static Number divide(const Number &a, const Number &b) {
  return b == 0 ? b : floorDiv(a, b);
}
static Number remainder(const Number &a, const Number &b) {
  return b == 0 ? b : a - floorDiv(a, b) * b;
}

namespace {
/// A term as the library builds it, and its value by the definitions alone.
struct Sample {
  Term term;
  Number value;
};

/// Builds terms over three words of `bits` bits, whose values it knows. Each
/// is made from earlier ones, so that they share parts as real terms do.
class Generator {
public:
  Generator(unsigned seed, unsigned bits) : random(seed), bits(bits) {
    for (unsigned i = 0; i < 3; ++i) {
      Integer value = pickValue();
      Term symbol = pool.fresh("x" + Twine(i), Range::ofBits(bits));
      bindings.emplace_back(symbol, pool.number(value));
      words.push_back({symbol, toNumber(value)});
      words.push_back(constant(pickValue()));
    }
    truths.push_back({pool.truth(true), Number(1)});
    for (unsigned i = 0; i < 20; ++i) {
      words.push_back(makeWord());
      truths.push_back(makeTruth());
    }
  }

  TermPool pool;
  std::vector<std::pair<Term, Term>> bindings;
  std::vector<Sample> words, truths;

private:
  Integer pickValue() {
    Integer small = toInteger(random() % 4);
    if (random() % 2)
      return small;
    return powerOfTwo(random() % 2 ? bits : bits / 2 + 1) - small -
           toInteger(1);
  }

  Sample constant(const Integer &value) {
    return {pool.number(value), toNumber(value)};
  }
  Sample pick(ArrayRef<Sample> from) { return from[random() % from.size()]; }
  Sample wrapped(Term term, const Number &value, unsigned width) {
    return {wrap(term, width), remainder(value, toNumber(powerOfTwo(width)))};
  }
  static Sample truth(Term term, bool value) { return {term, Number(value)}; }

  Sample makeWord() {
    Sample a = pick(words), b = pick(words), c = pick(truths);
    switch (random() % 9) {
    case 0:
      return wrapped(a.term + b.term, a.value + b.value, bits);
    case 1:
      return wrapped(a.term - b.term, a.value - b.value, bits);
    case 2:
      return wrapped(a.term * b.term, a.value * b.value, bits);
    case 3:
      return {a.term / b.term, divide(a.value, b.value)};
    case 4:
      return {a.term % b.term, remainder(a.value, b.value)};
    case 5:
      return wrapped(a.term, a.value, random() % 2 ? bits / 2 : bits);
    case 6:
      return {asNumber(c.term), c.value};
    default:
      return {choose(c.term, a.term, b.term), c.value != 0 ? a.value : b.value};
    }
  }

  /// The ways in which compilers ask whether a result fits in a word.
  Sample makeOverflowCheck(const Sample &a, const Sample &b) {
    Sample sum = wrapped(a.term + b.term, a.value + b.value, bits);
    Sample rest = wrapped(a.term - b.term, a.value - b.value, bits);
    Sample product = wrapped(a.term * b.term, a.value * b.value, bits);
    Sample limit = constant(pickValue());
    switch (random() % 4) {
    case 0:
      return truth(a.term <= sum.term, a.value <= sum.value);
    case 1:
      return truth(rest.term <= a.term, rest.value <= a.value);
    case 2:
      return truth(equal(product.term / a.term, b.term),
                   divide(product.value, a.value) == b.value);
    default:
      return truth(a.term <= limit.term / b.term,
                   a.value <= divide(limit.value, b.value));
    }
  }

  Sample makeTruth() {
    Sample a = pick(words), b = pick(words), c = pick(words);
    Sample p = pick(truths), q = pick(truths);
    switch (random() % 10) {
    case 0:
      return truth(equal(a.term, b.term), a.value == b.value);
    case 1:
      return truth(a.term < b.term, a.value < b.value);
    case 2:
      return truth(a.term - b.term <= c.term - a.term,
                   a.value - b.value <= c.value - a.value);
    case 3:
      // Specs divide differences, which may be negative.
      return truth((a.term - b.term) / c.term <= a.term - c.term,
                   divide(a.value - b.value, c.value) <= a.value - c.value);
    case 4:
      return truth(p.term & negate(q.term), p.value > q.value);
    case 5:
      return truth(p.term | q.term, p.value + q.value != 0);
    case 6:
      return truth(equal(p.term, q.term), p.value == q.value);
    default:
      return makeOverflowCheck(a, b);
    }
  }

  std::mt19937 random;
  unsigned bits;
};
} // namespace

/// Narrow words overflow often, and wide ones are the real case.
static unsigned bitsFor(unsigned seed) { return seed % 2 ? 4 : 256; }

TEST(Term, SimplifyingKeepsValuesAndBounds) {
  for (unsigned seed = 0; seed < 1500; ++seed) {
    Generator terms(seed, bitsFor(seed));
    Rewriter bind;
    for (auto [symbol, value] : terms.bindings)
      bind.replace(symbol, value);
    for (const auto &[term, value] :
         concat<Sample>(terms.words, terms.truths)) {
      Term folded = bind(term);
      ASSERT_TRUE(folded.isConstant()) << "seed " << seed;
      ASSERT_TRUE(toNumber(folded.value()) == value) << "seed " << seed;
      ASSERT_TRUE(term.isBool() || (term.range().low <= folded.value() &&
                                    folded.value() <= term.range().high))
          << "seed " << seed;
    }
  }
}

/// A proof is a `No`, so that must never be said of what is true.
TEST(Solver, DeniesNothingTrue) {
  unsigned decided = 0, count = 100;
  for (unsigned seed = 0; seed < count; ++seed) {
    Generator terms(seed, bitsFor(seed));
    SolverContext context;
    Terms facts;
    for (auto [symbol, value] : terms.bindings)
      facts.push_back(equal(symbol, value));
    for (const auto &[term, value] : terms.truths)
      facts.push_back(value != 0 ? term : negate(term));
    Satisfiable answer =
        Solver(context, /*budget=*/200'000).checkExactly(facts);
    ASSERT_NE(answer, Satisfiable::No) << "seed " << seed;
    decided += answer == Satisfiable::Yes;
  }
  EXPECT_GT(decided, count * 3 / 4);
}

TEST(Solver, FindsWrapAroundAndRulesItOut) {
  TermPool pool;
  SolverContext context;
  Solver solver(context, /*budget=*/200'000);
  Term a = pool.fresh("a", Range::ofBits(256)),
       b = pool.fresh("b", Range::ofBits(256));
  Term sum = wrap(a + b, 256);
  ASSERT_EQ(solver.check({equal(sum, pool.zero()), equal(a, pool.number(1))}),
            Satisfiable::Yes);
  EXPECT_EQ(solver.valueOf(b).toWord(), ~Word());
  solver.assume(a <= sum);
  EXPECT_EQ(solver.check(sum < b), Satisfiable::No);
}
