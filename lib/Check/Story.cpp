//===- Story.cpp - tells a witness's steps in words -----------------------===//

#include "lib/Check/Story.h"

#include "lib/Bind/RoleText.h"

using namespace llvm;
using namespace vetsc;

SmallVector<LotKeys, 1>
vetsc::lotsOf(Binding &binding, const Function &function, const Step &step) {
  SmallVector<LotKeys, 1> lots;
  for (auto [access, position, level] : binding.focus().findLotKeys(function))
    for (auto [turn, named] :
         enumerate(keysAt(step, {&function, access}, position))) {
      if (!named.second.isTrue() || !named.first.isConstant())
        continue;
      if (turn >= lots.size())
        lots.push_back(lots.empty()
                           ? LotKeys{binding.pool.zero(), binding.pool.zero()}
                           : lots.back());
      lots[std::min(turn, lots.size() - 1)][level] = named.first;
    }
  return lots;
}

/// "bids on lot 0", where the verb has "{}" for the lot.
static std::string tellAction(const Performance &done, const Script &script,
                              const Step &step) {
  const std::string &noun = done.binding->model.lotNoun;
  std::string lot = "the " + noun;
  for (const LotKeys &keys : lotsOf(*done.binding, *done.function, step)) {
    Word key =
        keys[done.binding->focus().findLotKeys(*done.function).back().level]
            .toWord();
    if (key.fitsIn64())
      lot = noun + " " + key.toDecimal();
    else if (script.names.contains(key))
      lot = script.nameOf(key) + "'s " + noun;
  }
  auto [before, after] = StringRef(done.action->verb).split("{}");
  return before == done.action->verb ? before.str()
                                     : (before + lot + after).str();
}

static std::string tellPayments(const Script &script, const Step &step) {
  std::string text;
  for (const Effect &payment : step.effectsOf(Effect::Kind::Payment))
    if (payment.condition.isTrue() && payment.to.isConstant() &&
        payment.value.isTrue() && payment.to != step.inputs->self())
      text += "; " + script.nameOf(payment.to.toWord()) + " gets " +
              payment.value.toWord().toDecimal() +
              (payment.asset.isZero()
                   ? " wei"
                   : " of " + script.nameOf(payment.asset.toWord()));
  return text;
}

std::string vetsc::tellStep(Binder &binder, const Script &script,
                            const Scene &scene, const Step &step,
                            const Word &waited) {
  std::string ether = scene.step.value.isZero()
                          ? ""
                          : " with " + scene.step.value.toDecimal() + " wei";
  if (scene.function->isConstructor) {
    std::string text = scene.step.from + " deploys the contract" + ether;
    if (!script.assumed.empty())
      return text +
             (binder.program.live ? ", in " : ", assumed to start with ") +
             script.assumed;
    return scene.arguments == "()" ? text
                                   : text + ": constructor" + scene.arguments;
  }
  std::string text =
      (waited.isZero() ? "" : waited.toDecimal() + " s later, ") +
      scene.step.from;
  std::string call =
      displayName(scene.function->transition()) + scene.arguments;
  for (const Performance &done : binder.performances())
    if (done.function == scene.function)
      return text + " " + tellAction(done, script, step) + ether + ": " + call +
             tellPayments(script, step);
  return text + " calls " + call + ether + tellPayments(script, step);
}
