//===- Monitor.cpp - follows a model's rules from step to step ------------===//

#include "lib/Check/Monitor.h"

using namespace llvm;
using namespace vetsc;

Monitor::Monitor(Binding &binding, ArrayRef<Goal> goals)
    : binding(binding), binder(binding.binder), goals(goals) {
  if (binding.model.lotCreated)
    creations = binding.evaluate(*binding.model.lotCreated);
  bool startsAbsent = binding.focus().hasLots() && !creations.empty();
  ghosts = {binding.created};
  initial = {binding.pool.truth(!startsAbsent)};
  for (const Function &function : binding.facts.functions)
    reactions[&function] = reactionTo(function);

  // An update may name a further ghost, so the list grows in this loop.
  for (size_t i = 0; i < binding.ghosts.size(); ++i) {
    const BoundGhost &bound = binding.ghosts[i];
    ghosts.push_back(bound.symbol);
    initial.push_back(bound.initial);
    for (const Function &function : binding.facts.functions) {
      Reaction &reaction = reactions[&function];
      reaction.updates.push_back(updateOf(bound, function, reaction));
    }
  }
}

Monitor::Reaction Monitor::reactionTo(const Function &function) {
  Reaction reaction;
  reaction.isHere = binding.isHere(function);
  reaction.creates = reaction.isHere & binding.happens(creations, function);
  reaction.renews = reaction.creates;
  if (const ExprRef &renewed = binding.model.lotRenewed)
    reaction.renews =
        reaction.creates |
        (reaction.isHere &
         binding.restrictTo(binding.evaluateCondition(*renewed, &function),
                            function));
  reaction.updates = {binding.created | reaction.creates};
  reaction.actsOnLot =
      !reaction.isHere.isTrue() &&
      any_of(binder.performances(), [&](const Performance &done) {
        return done.binding == &binding && done.function == &function;
      });
  return reaction;
}

Term Monitor::updateOf(const BoundGhost &bound, const Function &function,
                       const Reaction &reaction) {
  Items items = binding.evaluate(*bound.ghost->update, &function);
  Terms values = termsOf(items);
  Term next = bound.symbol.isBool() ? truthOf(binding.pool, items)
              : values.empty()      ? bound.symbol
                                    : asNumber(values.front());
  next = binding.restrictTo(next, function);
  if (bound.ghost->span == Ghost::Span::Contract)
    return next;
  Rewriter afresh;
  for (const BoundGhost &other : binding.ghosts)
    if (Ghost::Span span = other.ghost->span; span != Ghost::Span::Contract)
      afresh.replace(
          other.symbol,
          choose(span == Ghost::Span::Lot ? reaction.creates : reaction.renews,
                 other.initial, other.symbol));
  return choose(reaction.isHere, afresh(next), bound.symbol);
}

Rewriter Monitor::rewriterFor(const Step &step, const History &before,
                              Subjects subjects) const {
  Rewriter rewriter = vetsc::observe(binder, step);
  rewriter.replace(binder.account, subjects.account);
  for (auto [key, value] : zip_equal(binder.lot, subjects.lot))
    rewriter.replace(key, value);
  for (auto [ghost, value] : zip(ghosts, before))
    rewriter.replace(ghost, value);
  return rewriter;
}

History Monitor::start(const Step &deployment, Subjects subjects) {
  Rewriter valueOf = rewriterFor(deployment, {}, subjects);
  History before = map_to_vector<8>(initial, std::ref(valueOf));
  return observe(binding.facts.functions.front(), deployment, before, subjects)
      .after;
}

History Monitor::resume(const Step &deployment, Subjects subjects) {
  History history = start(deployment, subjects);
  const Program &program = binder.program;
  if (!program.live || !tracksCreation())
    return history;
  for (const bmg::LiveState::Cell &cell : program.live->cells)
    for (auto [position, key] : enumerate(cell.keys))
      if (binding.focus().lotKeyAt(
              program.variable(mlir::FlatSymbolRefAttr::get(cell.var)),
              position) == binder.lot[0])
        history.front() =
            history.front() | equal(subjects.lot[0], binding.pool.word(key));
  return history;
}

Observation Monitor::observe(const Function &function, const Step &step,
                             const History &before, Subjects subjects) {
  const Reaction &reaction = reactions.at(&function);
  Rewriter valueOf = rewriterFor(step, before, subjects);
  Observation seen = {map_to_vector<8>(reaction.updates, std::ref(valueOf))};
  Term isHere = valueOf(reaction.isHere), exists = seen.after.front();
  Term isOther = differ(subjects.account, step.inputs->self());
  seen.isOrdinary = seen.isAdmissible =
      reaction.actsOnLot ? implies(isHere, exists) : binding.pool.truth(true);
  // A proxy is initialised before it is used.
  if (!function.isConstructor && &function != binder.trust.initialiser) {
    Term isReady = valueOf(binder.trust.isInitialised);
    seen.isOrdinary = seen.isAdmissible = seen.isAdmissible & isReady;
    exists = exists & isReady;
  }
  for (const Goal &goal : goals) {
    if (goal.function != &function)
      continue;
    Term breach = seen.breaches[&goal] =
        isHere & exists & isOther & valueOf(goal.breach);
    if (goal.rule && !goal.isStrict)
      seen.isOrdinary = seen.isOrdinary & negate(breach);
  }
  return seen;
}
