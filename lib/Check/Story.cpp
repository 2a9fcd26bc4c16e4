//===- Story.cpp - tells a witness's steps in words -----------------------===//

#include "lib/Check/Story.h"

#include "lib/Bind/RoleText.h"

using namespace llvm;
using namespace vetsc;

Terms vetsc::lotsOf(Binding &binding, const Function &function,
                    const Step &step) {
  Terms lots;
  if (auto [access, position] = binding.focus().findLotKey(function); access)
    for (auto [key, counts] : keysAt(step, {&function, access}, position))
      if (counts.isTrue() && key.isConstant())
        lots.push_back(key);
  return lots;
}

/// "bids on lot 0", where the verb has "{}" for the lot.
static std::string tellAction(const Performance &done, const Script &script,
                              const Step &step) {
  const std::string &noun = done.binding->model.lotNoun;
  std::string lot = "the " + noun;
  for (Term key : lotsOf(*done.binding, *done.function, step))
    if (key.toWord().fitsIn64())
      lot = noun + " " + key.toWord().toDecimal();
    else if (script.names.contains(key.toWord()))
      lot = script.nameOf(key.toWord()) + "'s " + noun;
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
      return text + ", assumed to start with " + script.assumed;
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
