//===- Candidates.cpp - guesses at invariants -----------------------------===//

#include "lib/Check/Candidates.h"

using namespace llvm;
using namespace vetsc;

namespace {
/// Each guess says that a premise, which is about the history, implies a claim
/// about the state.
class Guesser {
public:
  Guesser(Monitor &monitor, Success success)
      : monitor(monitor), success(success), facts(monitor.binding.facts),
        pool(facts.pool), focus(monitor.binding.focus()) {}

  void addGoal(const Goal &goal) {
    addGuards(*goal.function);
    addRefusal(*goal.function);
    for (const Effect *read : goal.function->reads)
      if (contains(goal.function->admission, read->old))
        addCell(*read->variable, /*isPremise=*/true);
    walk(goal.breach, [&](Term term) {
      if (const Variable *variable = facts.variableOf(term))
        addCell(*variable);
      else if (term.isBool() && is_contained(monitor.ghosts, term))
        addGhost(term);
      return true;
    });
  }

  Terms finish() {
    SetVector<Term> guesses(claims.begin(), claims.end());
    addCounters(guesses);
    for (Term premise : premises)
      for (Term claim : claims)
        guesses.insert(implies(premise, claim));
    for (Term phase : phases)
      for (Term claim : comparisons)
        guesses.insert(implies(phase, claim));
    for (const ExprRef &hint : hints())
      for (Term term : termsOf(monitor.binding.evaluate(*hint)))
        if (term.isBool() && isAboutState(term))
          guesses.insert(term);
    guesses.remove_if([](Term guess) { return guess.isConstant(); });
    return Terms(guesses.getArrayRef());
  }

private:
  std::vector<ExprRef> hints() const {
    std::vector<ExprRef> all = monitor.binding.model.hints;
    if (const Model *common = monitor.binder.spec.common())
      append_range(all, common->hints);
    return all;
  }

  bool isAboutState(Term term) const {
    return !anySubterm(term, [&](Term part) {
      return part.symbol() && !facts.variableOf(part) && !facts.isClock(part) &&
             !is_contained(
                 {focus.lot[0], focus.lot[1], focus.account, facts.self},
                 part) &&
             !is_contained(monitor.ghosts, part);
    });
  }

  /// `condition` of `function`, for the lot and the account; else null.
  Term generalise(const Function &function, Term condition) const {
    for (const LotAccess &access : focus.findLotKeys(function))
      if (facts.is(access.key(), Origin::Kind::Argument))
        condition =
            substitute(condition, access.key(), focus.lot[access.level]);
    Term general = focus.generalise(condition);
    bool isOfUse =
        general && !general.isConstant() && isAboutState(general) &&
        !checksOverflow(general) &&
        !contains(general, facts.state.read(*facts.program.received));
    return isOfUse ? general : Term();
  }

  void addEitherWay(Term claim) {
    claims.insert(claim);
    claims.insert(negate(claim));
  }

  void addGuards(const Function &function) {
    for (Term condition :
         concat<const Term>(function.comparisons, conjuncts(function.admission),
                            conjuncts(success(function))))
      if (Term general = generalise(function, condition)) {
        addEitherWay(general);
        comparisons.insert(general);
        comparisons.insert(negate(general));
      }
  }

  /// That the state alone refuses `function`.
  void addRefusal(const Function &function) {
    Terms parts;
    for (Term condition : conjuncts(function.admission))
      if (Term general = generalise(function, condition))
        parts.push_back(general);
    claims.insert(negate(allOf(pool, parts)));
    erase_if(parts, [&](Term part) { return contains(part, focus.account); });
    claims.insert(negate(allOf(pool, parts)));
  }

  void addCell(const Variable &variable, bool isPremise = false) {
    Term cell = focus.cellOf(variable);
    if (!cell || !variable.op)
      return;
    if (!facts.isFlag(variable))
      return addEitherWay(equal(cell, variable.initial));
    for (Term value : facts.constantsOf(variable)) {
      addEitherWay(equal(cell, value));
      if (value.value() > 1)
        addEitherWay(value <= cell);
      if (isPremise)
        phases.insert(equal(cell, value));
    }
  }

  /// What the functions that change a ghost require and store may outlast them.
  void addGhost(Term ghost) {
    if (!premises.insert(ghost))
      return;
    premises.insert(negate(ghost));
    size_t index = find(monitor.ghosts, ghost) - monitor.ghosts.begin();
    if (contains(monitor.updatesBy(facts.functions.front())[index],
                 facts.caller))
      return;
    for (const Function &function : drop_begin(facts.functions)) {
      Term update = monitor.updatesBy(function)[index];
      if (substitute(update, ghost, pool.truth(false)).isFalse())
        continue;
      addGuards(function);
      for (const Effect *write : function.writes)
        if (write->value.isConstant())
          addCell(*write->variable);
    }
  }

  /// A counter is above the key of each lot that it has made.
  void addCounters(SetVector<Term> &guesses) {
    Term created = monitor.ghosts.front();
    for (const Function &function : facts.functions)
      for (const LotAccess &access : focus.findLotKeys(function))
        if (const Effect *counter = findCounter(function, access.key()))
          if (Term count = focus.generalise(facts.placeOf(*counter))) {
            Term isMade = access.key() == counter->old
                              ? focus.lot[access.level] < count
                              : focus.lot[access.level] <= count;
            guesses.insert(implies(created, isMade));
          }
    if (!monitor.tracksCreation())
      return;
    premises.insert(created);
    premises.insert(negate(created));
    for (Term ghost : drop_begin(monitor.ghosts))
      if (ghost.isBool())
        guesses.insert(implies(ghost, created));
  }

  Monitor &monitor;
  Success success;
  const Facts &facts;
  TermPool &pool;
  const Focus &focus;
  SetVector<Term> premises, claims, phases, comparisons;
};
} // namespace

Terms vetsc::guessInvariants(Monitor &monitor, ArrayRef<const Goal *> goals,
                             Success success) {
  Guesser guesser(monitor, success);
  for (const Goal *goal : goals)
    guesser.addGoal(*goal);
  return guesser.finish();
}
