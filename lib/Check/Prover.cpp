//===- Prover.cpp - proves that no sequence of transactions reaches a goal ===//

#include "lib/Check/Prover.h"

#include "lib/Check/Candidates.h"

using namespace llvm;
using namespace vetsc;

static constexpr unsigned proofBudget = 1'000'000;

Prover::Prover(Monitor &monitor, SolverContext &context)
    : monitor(monitor), facts(monitor.binding.facts), context(context),
      lastTime(facts.pool.fresh("lastTime", facts.time.range())),
      lastNumber(facts.pool.fresh("lastNumber", facts.number.range())) {}

/// Without creation code, all is free that a constructor usually sets.
static State firstState(const Binder &binder) {
  if (binder.program.constructor)
    return State::initial(binder.program);
  return State(binder.program, [&binder](const Variable &variable,
                                         ArrayRef<Term> keys) {
    bool isFree =
        variable.op && (keys.empty() || binder.trust.isSetting(variable));
    return isFree ? binder.facts.state.read(variable, keys) : variable.initial;
  });
}

Prover::Transition &Prover::transitionOf(const Function &function) {
  auto [entry, isNew] = transitions.try_emplace(&function);
  if (!isNew)
    return *entry->second;
  entry->second = std::make_unique<Transition>();
  Transition &transition = *entry->second;
  Program &program = facts.program;
  transition.step =
      execute(program, function.transition(),
              function.isConstructor ? firstState(monitor.binder) : facts.state,
              function.shape.inputs, Purpose::Proof);
  Term always = facts.pool.truth(true);
  transition.seen =
      function.isConstructor
          ? Observation{monitor.start(transition.step, monitor.anySubjects()),
                        always,
                        {},
                        always}
          : monitor.observe(function, transition.step, monitor.ghosts,
                            monitor.anySubjects());
  return transition;
}

Solver &Prover::solverOf(Transition &transition) {
  if (!transition.solver) {

    transition.solver = std::make_unique<Solver>(context, proofBudget);
    transition.solver->assume(
        transition.step.succeeds & transition.seen.isAdmissible &
        (lastTime <= facts.time) & (lastNumber <= facts.number));
  }
  return *transition.solver;
}

bool Prover::excludes(const Goal &goal) {
  Transition &transition = transitionOf(*goal.function);
  Term breach = transition.seen.breaches.at(&goal);
  if ((breach & transition.step.succeeds).isFalse())
    return true;
  Terms conditions = invariants;
  conditions.push_back(breach);
  return solverOf(transition).check(conditions) == Satisfiable::No;
}

bool Prover::refute(const Function &function, MutableArrayRef<Guess> guesses,
                    ArrayRef<Term> after) {
  Transition &transition = transitionOf(function);
  for (bool refuted = false;; refuted = true) {
    Terms conditions = {transition.seen.isOrdinary}, kept;
    SmallVector<size_t> open;
    for (auto [index, guess] : enumerate(guesses)) {
      if (guess.isAlive && !function.isConstructor)
        conditions.push_back(guess.before);
      if (guess.isAlive && !after[index].isTrue() &&
          (function.isConstructor || after[index] != guess.before)) {
        open.push_back(index);
        kept.push_back(after[index]);
      }
    }
    if (open.empty())
      return refuted;
    if (context.isSpent()) {
      for (Guess &guess : guesses)
        guess.isAlive = false;
      return true;
    }
    Solver &solver = solverOf(transition);
    conditions.push_back(negate(allOf(facts.pool, kept)));
    Satisfiable answer = solver.check(conditions);
    if (answer == Satisfiable::No)
      return refuted;
    bool lostAny = false;
    for (size_t index : open) {
      conditions.back() = negate(after[index]);
      guesses[index].isAlive =
          answer == Satisfiable::Yes
              ? solver.valueOf(after[index]).isTrue()
              : !context.isSpent() &&
                    solver.check(conditions) == Satisfiable::No;
      lostAny |= !guesses[index].isAlive;
    }
    if (!lostAny && answer != Satisfiable::Yes)
      return refuted;
    if (!lostAny)
      for (size_t index : open)
        guesses[index].isAlive = false;
  }
}

/// Whether no store raises `variable` by more than any payment could be.
bool Prover::growsSlowly(const Variable &variable) {
  Integer limit = powerOfTwo(amountBits + 1);
  for (const Function &function : facts.functions) {
    Transition &transition = transitionOf(function);
    for (const Effect &store : transition.step.effectsOf(Effect::Kind::Store)) {
      if (store.variable != &variable || store.value.range().high < limit)
        continue;
      Term leaps = store.value > store.old + facts.pool.number(limit);
      if (context.isSpent())
        return false;
      if (!leaps.isFalse() &&
          solverOf(transition).check({store.condition, leaps}) !=
              Satisfiable::No)
        return false;
    }
  }
  return true;
}

/// A counter or a sum of payments cannot overflow in any feasible number of
/// transactions, though old compilers do not check that it will not.
void Prover::boundSlowVariables() {
  Term ceiling = facts.pool.number(powerOfTwo(amountBits + 1 + countBits));
  DenseMap<const Variable *, bool> isSlow;
  for (const Function &function : drop_begin(facts.functions)) {
    Transition &transition = transitionOf(function);
    for (const Effect &store : transition.step.effectsOf(Effect::Kind::Store)) {
      if (store.value.kind() != Term::Kind::Wrap || !store.variable->op ||
          contains(transition.step.succeeds, store.value[0] < store.value[1]))
        continue;
      auto [entry, isNew] = isSlow.try_emplace(store.variable);
      if (isNew)
        entry->second = growsSlowly(*store.variable);
      if (entry->second)
        solverOf(transition)
            .assume(facts.state.read(*store.variable, store.keys) < ceiling);
    }
  }
}

void Prover::strengthen(ArrayRef<const Goal *> goals) {
  // An entry point without a transition might break any invariant.
  if (!facts.program.contract.getOps<evm::FuncOp>().empty() ||
      context.isSpent())
    return;
  boundSlowVariables();
  Rewriter atLastBlock;
  atLastBlock.replace(facts.time, lastTime).replace(facts.number, lastNumber);
  std::vector<Guess> guesses;
  for (Term general :
       guessInvariants(monitor, goals, [&](const Function &function) {
         return transitionOf(function).step.succeeds;
       }))
    guesses.push_back({general, atLastBlock(general)});

  DenseMap<const Function *, Terms> afterStep;
  auto valuesAfter = [&](const Function &function) -> ArrayRef<Term> {
    Terms &values = afterStep[&function];
    if (!values.empty())
      return values;
    Transition &transition = transitionOf(function);
    Step next = {.inputs = transition.step.inputs,
                 .before = transition.step.after};
    Rewriter valueOf = observe(monitor.binder, next);
    for (auto [ghost, value] : zip_equal(monitor.ghosts, transition.seen.after))
      valueOf.replace(ghost, value);
    for (const Guess &guess : guesses)
      values.push_back(guess.isAlive ? valueOf(guess.general) : Term());
    return values;
  };

  // Go round until every function has passed since the last guess was lost.
  const Function &constructor = facts.functions.front();
  refute(constructor, guesses, valuesAfter(constructor));
  size_t numFunctions = facts.functions.size() - 1;
  for (size_t i = 0, passed = 0; passed < numFunctions; ++i) {
    const Function &function = facts.functions[1 + i % numFunctions];
    passed = refute(function, guesses, valuesAfter(function)) ? 1 : passed + 1;
  }
  for (const Guess &guess : guesses)
    if (guess.isAlive)
      invariants.push_back(guess.before);
}
