//===- Deadlines.cpp - comparisons, and the deadlines among them ----------===//

#include "lib/Facts/Deadlines.h"

#include "lib/Facts/Flows.h"
#include "lib/Solver/Rewriter.h"

#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace vetsc;

/// `a - b`, or `b - a`, so that a sought summand is subtracted; else null.
static Term marginOf(Term comparison, function_ref<bool(Term)> isSought) {
  for (unsigned side : {0, 1})
    if (any_of(LinearForm(comparison[side]).summands,
               [&](const auto &summand) { return isSought(summand.first); }))
      return comparison[1 - side] - comparison[side];
  return {};
}

static Term without(Term sum, function_ref<bool(Term)> isSought) {
  LinearForm form(sum);
  erase_if(form.summands,
           [&](const auto &summand) { return isSought(summand.first); });
  return form.build();
}

Terms vetsc::comparedWith(const Function &function,
                          function_ref<bool(Term)> isSought) {
  Terms others;
  for (Term comparison : function.comparisons)
    if (Term margin = marginOf(comparison, isSought))
      if (Term other = without(margin, isSought); isIncrease(other))
        others.push_back(other);
  return others;
}

Terms vetsc::floorsOf(const Function &function,
                      function_ref<bool(Term)> isSought) {
  Terms floors;
  for (Term guard : conjuncts(function.admission)) {
    bool isNegated = guard.kind() == Term::Kind::Not;
    Term comparison = isNegated ? guard[0] : guard;
    if (!is_contained(function.comparisons, comparison))
      continue;
    Term margin = marginOf(comparison, isSought);
    if (!margin)
      continue;
    bool isLeft = margin == comparison[1] - comparison[0];
    bool isFloor = comparison.kind() == Term::Kind::Equal ? !isNegated
                                                          : isLeft == isNegated;
    if (Term floor = without(margin, isSought); isFloor && isIncrease(floor))
      floors.push_back(floor);
  }
  return floors;
}

bool vetsc::waitsForClock(const Facts &facts, const Function &function) {
  return !floorsOf(function, [&](Term term) {
            return facts.isClock(term);
          }).empty();
}

static Term endOf(const Facts &facts, Term timeLeft) {
  return without(timeLeft, [&](Term term) { return facts.isClock(term); });
}

Term vetsc::isLate(const Facts &facts, Term timeLeft) {
  Terms parts = {timeLeft < facts.pool.zero()};
  for (Term load : loadsOf(facts, timeLeft))
    parts.push_back(asCondition(load));
  return allOf(facts.pool, parts);
}

Term vetsc::isEarly(const Facts &facts, Term timeLeft) {
  // A sum that overflows is no deadline that anybody meant.
  return (timeLeft > facts.pool.zero()) &
         (endOf(facts, timeLeft) <= facts.pool.word(Word::allOnes()));
}

namespace {

class DeadlineFinder {
public:
  DeadlineFinder(const Facts &facts, const Focus &focus)
      : facts(facts), focus(focus) {}

  enum class Bound { Upper, Lower, Branch };

  /// The time left in each comparison of the clock that is of the kind
  /// `wanted`.
  Terms bounds(const Function &function, Bound wanted) const {
    Terms margins;
    Terms required = conjuncts(function.admission);
    for (Term comparison : function.comparisons) {
      Term margin = clockMargin(comparison);
      if (!margin)
        continue;
      bool clockIsLeft = margin == comparison[1] - comparison[0];
      Bound kind = Bound::Branch;
      if (is_contained(required, comparison))
        kind = clockIsLeft ? Bound::Upper : Bound::Lower;
      else if (is_contained(required, negate(comparison)))
        kind = clockIsLeft ? Bound::Lower : Bound::Upper;
      if (kind == wanted)
        margins.push_back(margin);
    }
    return margins;
  }

  void addStart(Term margin) { starts.insert(focus.generalise(margin)); }

  void add(Term margin) {
    Term general = margin ? focus.generalise(margin) : Term();
    if (general && !contains(general, focus.account) &&
        !starts.contains(general) && !isBareClock(endOf(facts, general)))
      found.insert(general);
  }

  /// Adds each place where `function` stores something later than the clock.
  void addStored(const Function &function) {
    for (const Effect *write : function.writes) {
      LinearForm form(write->value);
      for (const auto &[term, factor] : form.summands)
        if (Term clock = term * facts.pool.number(factor);
            facts.isClock(term) && factor > 0 && write->value != clock &&
            isIncrease(write->value - clock))
          add(facts.placeOf(*write) - clock);
    }
  }

  /// Adds each place where `function` stores an argument that it checked
  /// against the clock.
  void addChecked(const Function &function) {
    for (const Effect *write : function.writes)
      if (facts.is(write->value, Origin::Kind::Argument))
        for (Term comparison : function.comparisons)
          if (Term margin = clockMargin(comparison);
              margin && contains(margin, write->value))
            addLatest(function, *write, margin);
  }

  void addLabelled(const Function &function, ArrayRef<Term> dates,
                   ArrayRef<Term> durations) {
    for (const Effect *write : function.writes) {
      if (is_contained(dates, write->value))
        add(facts.placeOf(*write) - facts.time);
      if (none_of(durations, [&](Term t) { return contains(write->value, t); }))
        continue;
      for (const Effect *start : function.writes)
        if (start->value == facts.time)
          add(facts.placeOf(*start) + facts.placeOf(*write) - facts.time);
    }
  }

  SmallSetVector<Term, 4> found;

private:
  Term clockMargin(Term comparison) const {
    if (comparison.kind() != Term::Kind::AtMost)
      return {};
    return marginOf(comparison, [&](Term term) { return facts.isClock(term); });
  }

  /// Of two stored arguments that `function` orders, the later is the end.
  void addLatest(const Function &function, const Effect &write, Term margin) {
    const Effect *latest = &write;
    for (const Effect *other : function.writes)
      if (is_contained(function.guards, write.value < other->value) ||
          is_contained(function.guards, write.value <= other->value))
        latest = other;
    add(facts.placeOf(*latest) + margin - endOf(facts, margin));
  }

  /// Whether `end` is just a time at which something happened, or how far back
  /// the code looks for a block's hash.
  bool isBareClock(Term end) const {
    constexpr int64_t recentBlocks = 256;
    if (end.isConstant())
      return end.value() <= recentBlocks;
    const Variable *variable = facts.variableOf(end);
    if (variable && variable->is(bmg::VarKind::ArrayLength))
      return true;
    return variable && !facts.writersOf(*variable).empty() &&
           all_of(facts.writersOf(*variable), [&](const Site &writer) {
             Term value = writer.effect->value;
             return endOf(facts, value).isZero();
           });
  }

  const Facts &facts;
  const Focus &focus;
  DenseSet<Term> starts;
};

} // namespace

Terms vetsc::findDeadlines(const Facts &facts, const Focus &focus,
                           ArrayRef<const Function *> entering,
                           ArrayRef<const Function *> settling,
                           ArrayRef<Term> dates, ArrayRef<Term> durations) {
  using Bound = DeadlineFinder::Bound;
  DeadlineFinder finder(facts, focus);
  auto addBounds = [&](ArrayRef<const Function *> functions, Bound kind) {
    for (const Function *function : functions)
      for (Term margin : finder.bounds(*function, kind))
        finder.add(margin);
  };
  for (const Function *function : entering)
    for (Term margin : finder.bounds(*function, Bound::Lower))
      finder.addStart(margin);
  addBounds(entering, Bound::Upper);
  addBounds(settling, Bound::Lower);
  addBounds(settling, Bound::Branch);
  addBounds(entering, Bound::Branch);
  for (const Function &function : facts.functions)
    finder.addStored(function);
  for (const Function &function : facts.functions)
    finder.addChecked(function);
  for (const Function &function : facts.functions)
    finder.addLabelled(function, dates, durations);
  return Terms(finder.found.getArrayRef());
}
