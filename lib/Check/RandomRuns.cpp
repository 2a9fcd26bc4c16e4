//===- RandomRuns.cpp - tests verdicts on the concrete EVM ----------------===//

#include "lib/Check/RandomRuns.h"

#include "lib/Check/Improviser.h"
#include "lib/Check/Story.h"
#include "lib/Witness/Tokens.h"

using namespace llvm;
using namespace vetsc;

/// The transactions that one run tries, and the most that it inherits.
constexpr unsigned triesPerRun = 16;
constexpr size_t maxInherited = 20;

namespace {
class RandomTester {
public:
  explicit RandomTester(Monitor &monitor)
      : monitor(monitor), improviser(monitor.binder) {}

  void addOpening(const Script &opening);
  void runOnce();

  RandomRuns results;

private:
  Script scriptOf(const Rehearsal &rehearsal, size_t length) const;
  void keepIfNew(const Rehearsal &rehearsal);
  SmallVector<LotKeys> lotsIn(const Rehearsal &rehearsal) const;
  SetVector<Term> accountsIn(const Rehearsal &rehearsal) const;
  void watch(const Rehearsal &rehearsal, Subjects subjects);
  void noteUnexplained(const Rehearsal &rehearsal);
  void shorten(const Goal &goal, Script script);

  Monitor &monitor;
  Improviser improviser;
  /// The runs whose last step did what none had done before.
  std::vector<std::vector<Scene>> promising;
  std::set<std::vector<const void *>> seen;
};
} // namespace

void RandomTester::addOpening(const Script &opening) {
  improviser.learnNames(opening);
  Rehearsal rehearsal(monitor.binder, opening);
  for (const Scene &scene : opening.scenes)
    if (rehearsal.play(scene))
      keepIfNew(rehearsal);
    else if (rehearsal.played().empty())
      return;
}

Script RandomTester::scriptOf(const Rehearsal &rehearsal, size_t length) const {
  Script script = improviser.cast();
  for (size_t i = 0; i < length; ++i)
    script.scenes.push_back(*rehearsal.played()[i].scene);
  return script;
}

/// A step is told by the effects that it had, by which functions ran before it,
/// and by whether it ran before itself, for the same caller or for another.
void RandomTester::keepIfNew(const Rehearsal &rehearsal) {
  const Rehearsal::Played &last = rehearsal.played().back();
  std::set<const void *> traits;
  for (const Effect &effect : last.step.effects)
    if (effect.kind != Effect::Kind::Load && effect.condition.isTrue() &&
        (effect.kind != Effect::Kind::Store || effect.old != effect.value) &&
        (effect.kind != Effect::Kind::Payment || !effect.value.isZero()))
      traits.insert(effect.op);
  for (const Rehearsal::Played &play : drop_end(rehearsal.played())) {
    const Function *function = play.scene->function;
    if (any_of(monitor.goals,
               [&](const Goal &goal) { return goal.function == function; }))
      traits.insert(function);
    if (function == last.scene->function &&
        play.scene->step.from == last.scene->step.from)
      traits.insert(this);
  }
  size_t length = rehearsal.played().size();
  if (seen.emplace(traits.begin(), traits.end()).second &&
      length <= maxInherited)
    promising.push_back(scriptOf(rehearsal, length).scenes);
}

SmallVector<LotKeys> RandomTester::lotsIn(const Rehearsal &rehearsal) const {
  SmallVector<LotKeys> lots;
  for (const Rehearsal::Played &play : rehearsal.played())
    for (const LotKeys &lot :
         lotsOf(monitor.binding, *play.scene->function, play.step))
      if (!is_contained(lots, lot))
        lots.push_back(lot);
  if (lots.empty())
    lots.push_back({monitor.binding.pool.zero(), monitor.binding.pool.zero()});
  return lots;
}

SetVector<Term> RandomTester::accountsIn(const Rehearsal &rehearsal) const {
  SetVector<Term> accounts;
  for (const Rehearsal::Played &play : rehearsal.played()) {
    accounts.insert(play.step.inputs->caller());
    for (const Effect &payment : play.step.effectsOf(Effect::Kind::Payment))
      if (payment.to.isConstant() && !payment.to.isZero() &&
          payment.to != play.step.inputs->self())
        accounts.insert(payment.to);
  }
  return accounts;
}

/// Drops what the witness can do without: transactions, then gifts of tokens.
void RandomTester::shorten(const Goal &goal, Script script) {
  std::optional<Witness> witness = confirm(monitor, goal, script);
  auto tryWithout = [&](auto erase) {
    Script fewer = script;
    erase(fewer.scenes);
    if (std::optional<Witness> shorter = confirm(monitor, goal, fewer)) {
      witness = std::move(shorter);
      script = std::move(fewer);
    }
  };
  if (!witness)
    return;
  for (size_t i = script.scenes.size() - 2; goal.rule && i > 0; --i)
    tryWithout([&](auto &scenes) { scenes.erase(scenes.begin() + i); });
  for (size_t i = 1; goal.rule && i < script.scenes.size(); ++i)
    for (size_t j = script.scenes[i].holdings.size(); j-- > 0;)
      tryWithout([&](auto &scenes) {
        scenes[i].holdings.erase(scenes[i].holdings.begin() + j);
      });
  results.witnesses.emplace(&goal, std::move(*witness));
}

void RandomTester::watch(const Rehearsal &rehearsal, Subjects subjects) {
  const std::deque<Rehearsal::Played> &plays = rehearsal.played();
  History history = monitor.start(plays.front().step, subjects);
  for (size_t i = 1; i < plays.size(); ++i) {
    Observation observed = monitor.observe(*plays[i].scene->function,
                                           plays[i].step, history, subjects);
    for (auto [goal, breach] : observed.breaches)
      if (breach.isTrue() && !results.witnesses.contains(goal)) {
        Script script = scriptOf(rehearsal, i + 1);
        script.account = subjects.account.toWord();
        shorten(*goal, std::move(script));
      }
    if (observed.isOrdinary.isFalse())
      return;
    history = observed.after;
  }
}

/// The BMG does not explain a token that is a stub or a plain account.
static bool callsOnlyTokens(const RealRun &run) {
  return all_of(run.replayed.receipt.calls, [&](const CallRecord &call) {
    BytesRef code = run.replayed.before.codeBytes(call.to);
    return call.input.empty() ||
           code == BytesRef(tokenCode(TokenStandard::Erc20)) ||
           code == BytesRef(tokenCode(TokenStandard::Erc721));
  });
}

/// Leaves out what happened outside the world that the rules assume.
void RandomTester::noteUnexplained(const Rehearsal &rehearsal) {
  Word sent;
  for (const Rehearsal::Played &play : rehearsal.played())
    sent = sent + play.run.transaction.value;
  for (const Rehearsal::Played &play : rehearsal.unexplained())
    if ((sent + play.run.transaction.value).activeBits() <= etherBits &&
        (!improviser.callsTokens(*play.scene->function) ||
         callsOnlyTokens(play.run)))
      results.unexplained.insert(play.scene->function);
}

void RandomTester::runOnce() {
  // A rehearsal refers to its scenes, which a deque does not move.
  std::deque<Scene> scenes;
  if (!promising.empty() && improviser.below(4))
    append_range(scenes, promising[improviser.below(promising.size())]);
  else
    scenes.push_back(improviser.makeDeployment());
  Rehearsal rehearsal(monitor.binder, improviser.cast());
  for (const Scene &scene : scenes)
    rehearsal.play(scene);
  for (unsigned i = 0; i < triesPerRun && !rehearsal.played().empty(); ++i)
    if (rehearsal.play(
            scenes.emplace_back(improviser.makeTransaction(rehearsal))))
      keepIfNew(rehearsal);
  noteUnexplained(rehearsal);
  if (rehearsal.played().empty())
    return;

  results.numTransactions += rehearsal.played().size() - 1;
  for (const LotKeys &lot : lotsIn(rehearsal))
    for (Term account : accountsIn(rehearsal))
      watch(rehearsal, {lot, account});
}

RandomRuns vetsc::runAtRandom(Monitor &monitor, unsigned count,
                              ArrayRef<Script> openings,
                              function_ref<bool()> isOutOfTime) {
  RandomTester tester(monitor);
  for (const Script &opening : openings)
    tester.addOpening(opening);
  for (unsigned i = 0; i < count && !isOutOfTime(); ++i)
    tester.runOnce();
  return std::move(tester.results);
}
