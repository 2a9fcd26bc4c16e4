//===- Observer.cpp - gives a rule's terms their values in one step -------===//

#include "lib/Check/Observer.h"

using namespace llvm;
using namespace vetsc;

/// The effects of `step` that the effect at `site` stands for.
static SmallVector<const Effect *> occurrences(const Step &step,
                                               const Site &site) {
  SmallVector<const Effect *> found;
  if (site.function->transition() == step.transition)
    for (const Effect &effect : step.effects)
      if (effect.op == site.effect->op && effect.kind == site.effect->kind &&
          effect.variable == site.effect->variable)
        found.push_back(&effect);
  return found;
}

SmallVector<std::pair<Term, Term>>
vetsc::keysAt(const Step &step, const Site &site, unsigned position) {
  if (!site.effect->inLoop) {
    Term key = asNumber(step.values.at(site.effect->op->getOperand(position)));
    return {{key, key.pool().truth(true)}};
  }
  return map_to_vector(occurrences(step, site), [&](const Effect *effect) {
    return std::pair(effect->keys[position], effect->condition);
  });
}

namespace {
class Observer {
public:
  Observer(Binder &binder, const Step &step)
      : binder(binder), pool(binder.program.pool), step(step) {}

  Term operator()(const Symbol *symbol, ArrayRef<Term> operands) const {
    if (const Observable *observable = binder.observables.lookup(symbol))
      return valueOf(*observable, operands);
    return valueOf(binder.program.originOf(symbol), operands);
  }

private:
  using Measure = function_ref<Term(const Site &, const Effect &)>;

  Term valueOf(const Origin &origin, ArrayRef<Term> operands) const {
    StepInputs &inputs = *step.inputs;
    switch (origin.kind) {
    case Origin::Kind::Other:
      return {};
    case Origin::Kind::Load:
      return step.before.read(*origin.variable, operands);
    case Origin::Kind::Environment:
      return origin.opcode == Opcode::CallValue
                 ? step.callValue()
                 : inputs.environment(origin.opcode);
    case Origin::Kind::Argument:
      return inputs.argument(origin.value.getDefiningOp<evm::ArgOp>(),
                             operands);
    case Origin::Kind::Hash:
      return inputs.hash(origin.value.getDefiningOp<evm::HashOp>(), operands);
    case Origin::Kind::BlockHash:
      return inputs.blockHash(operands[0]);
    case Origin::Kind::Holder:
      return step.holderOf(binder.program, operands[0], operands[1]);
    default:
      Term value = step.values.lookup(origin.value);
      return value ? asNumber(value) : value;
    }
  }

  Term isPicked(const Site &site) const {
    Term picked = site.effect->picked;
    return picked ? observe(binder, step)(picked) : pool.truth(true);
  }

  /// Whether `holds` of an effect that happens.
  Term any(const Observable &observable, Measure holds) const {
    Terms cases;
    for (const Site &site : observable.effects)
      for (const Effect *effect : occurrences(step, site))
        cases.push_back(effect->condition & isPicked(site) &
                        holds(site, *effect));
    return anyOf(pool, cases);
  }

  /// The sum of the changes that have the wanted sign.
  Term totalChange(const Observable &observable, bool rises) const {
    Term total = pool.zero();
    for (const Site &site : observable.effects) {
      for (const Effect *effect : occurrences(step, site)) {
        if (effect->kind != Effect::Kind::Store)
          continue;
        Term old = isAppended(site) ? pool.zero() : effect->old;
        Term change = rises ? effect->value - old : old - effect->value;
        total = total + choose(effect->condition & (change >= pool.zero()),
                               change, pool.zero());
      }
    }
    return total;
  }

  Term totalPaid(const Observable &observable) const {
    Term total = pool.zero();
    for (const Site &site : observable.effects)
      for (const Effect *effect : occurrences(step, site))
        if (effect->kind == Effect::Kind::Payment)
          total = total + choose(effect->condition, effect->value, pool.zero());
    return total;
  }

  Term changesSomething(const Site &site, const Effect &effect) const {
    if (effect.kind == Effect::Kind::Store)
      return isAppended(site) ? pool.truth(true)
                              : differ(effect.value, effect.old);
    return effect.kind == Effect::Kind::Payment ? asCondition(effect.value)
                                                : pool.truth(true);
  }

  Term concerns(const Effect &effect, Term account) const {
    if (effect.kind != Effect::Kind::Store)
      return effect.to ? equal(effect.to, account) : pool.truth(false);
    Terms ways;
    if (binder.facts.isAddress(*effect.variable))
      ways.push_back(equal(effect.value, account));
    for (auto [position, key] : enumerate(effect.keys))
      if (binder.domains.isAddress(*effect.variable, position))
        ways.push_back(equal(key, account) & asCondition(effect.value));
    return anyOf(pool, ways);
  }

  Term isVouched() const {
    Term caller = step.inputs->caller();
    Terms ways;
    for (const Effect &move : step.effectsOf(Effect::Kind::Move))
      ways.push_back(move.condition & equal(move.from, caller));
    for (const Effect &call : step.effectsOf(Effect::Kind::Call)) {
      TokenCall kind = binder.program.tokenCalls.lookup(call.op);
      if (call.answers.empty() || kind == TokenCall::BalanceOf ||
          kind == TokenCall::Allowance || kind == TokenCall::Transfer ||
          kind == TokenCall::TransferFrom)
        continue;
      ways.push_back(call.condition & (is_contained(call.keys, caller)
                                           ? asCondition(call.answers[0])
                                           : equal(call.answers[0], caller)));
    }
    return anyOf(pool, ways);
  }

  Term valueOf(const Observable &observable, ArrayRef<Term> operands) const {
    using Kind = Observable::Kind;
    switch (observable.kind) {
    case Kind::New:
      return step.after.read(*observable.variable, operands);
    case Kind::Happens:
      return any(observable, [&](const Site &site, const Effect &effect) {
        return changesSomething(site, effect);
      });
    case Kind::Tried:
      return any(observable, [&](const Site &, const Effect &) {
        return pool.truth(true);
      });
    case Kind::Rise:
    case Kind::Fall:
      return totalChange(observable, observable.kind == Kind::Rise);
    case Kind::Total:
      return totalPaid(observable);
    case Kind::Keyed: {
      Terms cases;
      for (const Site &site : observable.effects)
        for (auto [key, counts] : keysAt(step, site, observable.position))
          cases.push_back(counts & equal(key, operands[0]));
      return anyOf(pool, cases);
    }
    case Kind::Concerns:
      return any(observable, [&](const Site &, const Effect &effect) {
        return concerns(effect, operands[0]);
      });
    case Kind::Inflow:
      return step.inflow();
    case Kind::Outflow:
      return step.outflow();
    case Kind::Sent:
      return step.sentTo(operands[0]);
    case Kind::Vouched:
      return isVouched();
    }
    llvm_unreachable("an observable has one of these kinds");
  }

  Binder &binder;
  TermPool &pool;
  const Step &step;
};
} // namespace

Rewriter vetsc::observe(Binder &binder, const Step &step) {
  return Rewriter(Observer(binder, step));
}
