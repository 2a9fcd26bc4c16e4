//===- Loops.cpp - unrolls loops for witnesses, sums them up for proofs ---===//

#include "lib/Solver/Rewriter.h"
#include "lib/Symbolic/Executor.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace vetsc;

/// A turn from any point in a loop, which is run only to be looked at.
struct Executor::Probe {
  /// Whether `term` is the same in every turn.
  bool isInvariant(Term term, ArrayRef<Term> allowed = {}) const {
    return !anySubterm(term, [&](Term part) {
      return part.symbol() && part.symbol()->id >= firstSymbol &&
             !isFixedInput(part) && !is_contained(allowed, part);
    });
  }
  /// Inputs get their symbols on first use, which may be inside the loop.
  bool isFixedInput(Term term) const {
    Origin::Kind kind = program.originOf(term).kind;
    return kind == Origin::Kind::Environment ||
           kind == Origin::Kind::Argument || kind == Origin::Kind::Hash;
  }

  const Program &program;
  unsigned firstSymbol;
  Terms carried;
  Turn turn;
  Terms requirements;
  std::vector<Effect> effects;
};

void Executor::runLoop(bmg::LoopOp op) {
  Term when = condition();
  SaveAndRestore depth(loopDepth, loopDepth + 1);
  Terms results(op.getNumResults(), pool.zero());
  if (!when.isFalse())
    results = purpose == Purpose::Shape   ? sketchLoop(op, when)
              : purpose == Purpose::Proof ? summariseLoop(op, when)
                                          : unrollLoop(op, when);
  for (auto [result, term] : zip_equal(op.getResults(), results))
    step.values[result] = term;
}

Executor::Turn Executor::runTurn(bmg::LoopOp op, ArrayRef<Term> carried,
                                 Term when) {
  SaveAndRestore inner(path, when);
  SaveAndRestore<mlir::Operation *> loop(current);
  turnBudget = turnBudget > 0 && pool.size() < termLimit ? turnBudget - 1 : 0;
  for (auto [argument, term] : zip_equal(op.getBody()->getArguments(), carried))
    step.values[argument] = term;
  runBlock(*op.getBody());
  bmg::YieldOp yield = op.getYield();
  return {truth(yield.getAgain()), words(yield.getNext()),
          words(yield.getResults())};
}

Executor::Probe Executor::probe(bmg::LoopOp op, bool forgetsState) {
  SaveAndRestore state(step.after);
  SaveAndRestore ownRequirements(requirements, Terms());
  SaveAndRestore facts(step.loopFacts);
  size_t numEffects = step.effects.size();
  Probe any = {program, pool.declareBool("probe")->id};
  for (mlir::Value argument : op.getBody()->getArguments())
    any.carried.push_back(
        pool.apply(program.declare({Origin::Kind::Carried, argument}, "carried",
                                   Range::ofBits(Word::numBits))));
  if (forgetsState) {
    SetVector<const Variable *> written;
    written.insert_range(
        ArrayRef({program.ether, program.tokens, program.custody}));
    op.walk([&](mlir::Operation *inner) {
      if (auto clobber = dyn_cast<bmg::ClobberOp>(inner))
        for (const Variable &variable : program.variables)
          if (!clobber.getHashed() || (variable.op && variable.op.isHashed()))
            written.insert(&variable);
      if (isa<bmg::StoreOp, bmg::ClearOp>(inner))
        written.insert(&program.variable(
            inner->getAttrOfType<mlir::FlatSymbolRefAttr>("var")));
    });
    for (const Variable &variable : program.variables)
      if (written.contains(&variable))
        forget(variable, pool.truth(true));
  }
  size_t firstEffect = step.effects.size();
  any.turn = runTurn(op, any.carried, pool.truth(true));
  any.requirements = requirements;
  any.effects.assign(step.effects.begin() + firstEffect, step.effects.end());
  step.effects.resize(numEffects);
  return any;
}

/// One turn, whose carried values show all that flows into them.
Terms Executor::sketchLoop(bmg::LoopOp op, Term when) {
  Terms carried = words(op.getInits());
  if (turnBudget > 0) {
    Turn any = probe(op, false).turn;
    for (auto [argument, term, next] :
         zip_equal(op.getBody()->getArguments(), carried, any.next))
      term =
          pool.apply(program.declare({Origin::Kind::Carried, argument},
                                     "carried", Range::ofBits(Word::numBits)),
                     {term, choose(any.again, next, term)});
  }
  return runTurn(op, carried, when).results;
}

Terms Executor::unrollLoop(bmg::LoopOp op, Term when) {
  // The last turn usually only finds that the loop is over.
  constexpr unsigned maxUncertainTurns = 4;
  Terms carried = words(op.getInits()), results;
  unsigned uncertainTurns = 0;
  do {
    Turn turn = runTurn(op, carried, when);
    for (auto [result, earlier] : zip(turn.results, results))
      result = choose(when, result, earlier);
    results = turn.results;
    carried = turn.next;
    uncertainTurns += !turn.again.isTrue();
    when = when & turn.again;
  } while (!when.isFalse() && uncertainTurns < maxUncertainTurns &&
           turnBudget > 0);
  requirements.push_back(negate(when));
  return results;
}

/// The first turn as it is, then any number of turns at once, then the last.
Terms Executor::summariseLoop(bmg::LoopOp op, Term when) {
  Terms start = words(op.getInits());
  Turn first = {pool.truth(true), start, {}};
  if (turnBudget > 0)
    first = runTurn(op, start, when);
  Term goesOn = when & first.again;
  if (goesOn.isFalse())
    return first.results;

  Probe any = probe(op, true);
  for (const Effect &effect : any.effects)
    summariseEffect(any, effect, goesOn);
  Turn last = runTurn(op, skipTurns(any, first.next, goesOn), goesOn);
  requirements.push_back(implies(goesOn, negate(last.again)));
  for (auto [result, early] : zip(last.results, first.results))
    result = choose(first.again, result, early);
  return last.results;
}

/// The carried values after any number of turns from `start`.
Terms Executor::skipTurns(const Probe &any, ArrayRef<Term> start, Term when) {
  // Gas keeps the number of turns far from overflow.
  Term turns = pool.fresh("turns", Range::ofBits(countBits));
  Term turn = pool.fresh("turn", Range::ofBits(countBits));
  Term one = pool.number(1);
  Terms carried, counters;
  Rewriter inTurn;
  for (auto [value, next, first] :
       zip_equal(any.carried, any.turn.next, start)) {
    bool counts = next == wrap(value + one, Word::numBits);
    if (counts || next == value) {
      counters.push_back(value);
      inTurn.replace(value, counts ? wrap(first + turn, Word::numBits) : first);
    }
    carried.push_back(next == value ? first
                      : counts      ? wrap(first + turns, Word::numBits)
                                    : pool.fresh("carried", value.range()));
  }

  // Each skipped turn succeeded and went on. What that says of the counters
  // alone is kept: it is how a search shows that it found nothing.
  Terms facts;
  for (Term part : conjuncts(any.turn.again & allOf(pool, any.requirements)))
    if (any.isInvariant(part, counters))
      facts.push_back(inTurn(part));
  Term fact = allOf(pool, facts);
  step.loopFacts.push_back({when, turn, pool.zero(), turns, fact});
  requirements.push_back(
      implies(when & asCondition(turns), substitute(fact, turn, turns - one)));
  return carried;
}

/// Stands for `effect` in any number of turns, keeping what they all share.
void Executor::summariseEffect(const Probe &any, const Effect &effect,
                               Term when) {
  if (effect.kind == Effect::Kind::Load || effect.kind == Effect::Kind::Require)
    return;
  for (Term part : conjuncts(effect.condition))
    if (any.isInvariant(part))
      when = when & part;
  Effect &summary = step.effects.emplace_back(effect);
  summary.condition = when & pool.freshBool("happens");
  if (effect.kind == Effect::Kind::Payment) {
    summary.value = pool.fresh("amounts", Range::ofBits(Word::numBits));
    if (!any.isInvariant(effect.to))
      summary.shares = pool.declare("shares", summary.value.range());
  }
  if (effect.kind != Effect::Kind::Store)
    return;

  const Variable &variable = *effect.variable;
  summary.old = pool.fresh("old", Range::all());
  Terms keys = effect.keys;
  for (Term &key : keys)
    key = any.isInvariant(key) ? key : Term();
  auto matches = [keys, happens = summary.condition,
                  hits = pool.declareBool("hits")](ArrayRef<Term> read) {
    Term result = happens & happens.pool().apply(hits, read);
    for (auto [own, key] : zip_equal(keys, read))
      result = own ? result & equal(own, key) : result;
    return result;
  };
  Term fixed = any.isInvariant(effect.value) ? effect.value : Term();
  bool onlyFalls = none_of(any.effects, [&](const Effect &other) {
    return other.kind == Effect::Kind::Store && other.variable == &variable &&
           (other.value - other.old).range().high > 0;
  });
  auto value = [fixed, onlyFalls, &variable, earlier = step.after,
                some = pool.declare("some", variable.range),
                &pool = pool](ArrayRef<Term> read) {
    Term result = fixed ? fixed : pool.apply(some, read);
    Term ceiling = onlyFalls ? earlier.read(variable, read) : result;
    return choose(result <= ceiling, result, ceiling);
  };
  step.after.update(variable, matches, value);
}
