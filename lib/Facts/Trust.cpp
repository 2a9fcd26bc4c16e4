//===- Trust.cpp - a contract's administrators ----------------------------===//

#include "lib/Facts/Trust.h"

#include "lib/Dialect/BMG/Members.h"
#include "lib/Solver/Rewriter.h"

#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace vetsc;

Terms vetsc::comparedWithCaller(const Facts &facts, const Function &function) {
  Terms others;
  Term origin = function.shape.inputs->environment(Opcode::Origin);
  for (Term comparison : function.comparisons)
    for (unsigned side : {0, 1})
      if (comparison.kind() == Term::Kind::Equal &&
          !is_contained(function.guards, negate(comparison)) &&
          is_contained({facts.caller, origin}, comparison[side]) &&
          !is_contained({facts.caller, origin}, comparison[1 - side]))
        others.push_back(comparison[1 - side]);
  return others;
}

Trust::Trust(const Facts &facts) : facts(facts) {
  findInitialiser();
  for (const Variable &variable : facts.program.variables)
    if (variable.op)
      settings.insert(&variable);
  // Trust everything, then withdraw it until nothing changes.
  for (bool changed = true; changed;) {
    changed = false;
    restricted.clear();
    for (const Function &function : drop_begin(facts.functions))
      if (excludesOthers(function, /*countLists=*/true) ||
          isInitialiser(function) || &function == initialiser)
        restricted.insert(&function);
      else
        for (const Effect *write : function.writes)
          changed |= settings.erase(write->variable);
  }
}

/// An initialiser stores its inputs, and is guarded by nothing but what it
/// stores itself, of which one plain variable goes from zero to more.
void Trust::findInitialiser() {
  isInitialised = facts.pool.truth(true);
  if (!facts.program.contract->hasAttr(bmg::proxyAttrName))
    return;
  for (const Function &function : drop_begin(facts.functions)) {
    auto writes = [&](const Variable *variable) {
      return any_of(
          function.shape.effectsOf(Effect::Kind::Store),
          [&](const Effect &store) { return store.variable == variable; });
    };
    auto isForeign = [&](Term term) {
      const Variable *variable = facts.variableOf(term);
      return facts.isClock(term) ||
             (variable && !variable->is(bmg::Place::Immutable) &&
              !writes(variable));
    };
    auto storesInput = [](const Effect *write) {
      return write->keys.empty() && !write->value.isConstant();
    };
    if (!function.stake.empty() || none_of(function.writes, storesInput) ||
        any_of(function.guards, [&](Term guard) {
          return !checksOverflow(guard) && anySubterm(guard, isForeign);
        }))
      continue;
    for (const Effect *write : function.writes) {
      Term place = facts.placeOf(*write);
      auto keepsSet = [&](const Site &writer) {
        return !writer.effect->value.isZero();
      };
      auto refusesOnce = [&](Term guard) {
        return contains(guard, place) &&
               (guard == equal(place, facts.pool.zero()) ||
                (write->value.isConstant() &&
                 !substitute(guard, place, facts.pool.zero()).isFalse() &&
                 !contains(guard, facts.caller)));
      };
      if (!write->keys.empty() || changeOf(*write) ||
          none_of(function.guards, refusesOnce) ||
          !all_of(facts.writersOf(*write->variable), keepsSet) ||
          (initialiser && initialiser->writes.size() >= function.writes.size()))
        continue;
      initialiser = &function;
      isInitialised = asCondition(place);
    }
  }
}

bool Trust::isTrusted(Term term) const {
  const Variable *variable = facts.variableOf(term);
  if (!variable)
    return term.isConstant();
  return isSetting(*variable) &&
         all_of(term.operands(), [&](Term key) { return isTrusted(key); });
}

bool Trust::isListedCaller(Term term) const {
  const Variable *variable = facts.variableOf(term);
  return variable && isSetting(*variable) &&
         is_contained(term.operands(), facts.caller);
}

bool Trust::excludesOthers(const Function &function, bool countLists) const {
  Rewriter asOther;
  Term origin = function.shape.inputs->environment(Opcode::Origin);
  for (Term other : comparedWithCaller(facts, function))
    if (isTrusted(other))
      for (Term sender : {facts.caller, origin})
        asOther.replace(equal(sender, other), facts.pool.truth(false));
  if (countLists)
    for (Term term : function.symbols)
      if (isListedCaller(term))
        asOther.replace(term, facts.pool.zero());
  return asOther(function.admission).isFalse();
}

bool Trust::isInitialiser(const Function &function) const {
  if (!function.stake.empty() || !function.payments.empty())
    return false;
  auto setsAddress = [](const Effect *write) {
    return write->keys.empty() && write->variable->bits == addressBits;
  };
  auto runsOnce = [&](const Effect *write) {
    return write->keys.empty() && !write->value.isZero() && !changeOf(*write) &&
           contains(function.admission, facts.placeOf(*write)) &&
           (write->value.isConstant() ||
            is_contained(function.guards,
                         equal(facts.placeOf(*write), facts.pool.zero()))) &&
           all_of(facts.writersOf(*write->variable), [&](const Site &writer) {
             return writer.function == &function ||
                    writer.function->isConstructor;
           });
  };
  return any_of(function.writes, setsAddress) &&
         any_of(function.writes, runsOnce);
}

Term Trust::isPrivileged(Term account) const {
  SetVector<Term> ways;
  for (const Function &function : facts.functions) {
    Terms named = comparedWithCaller(facts, function);
    for (const Effect &effect : function.shape.effects)
      if (effect.to)
        append_range(named, branchesOf(effect.to));
    for (Term address : named)
      if (isTrusted(address))
        ways.insert(equal(account, address));
    for (Term term : function.symbols)
      if (isListedCaller(term) && isRestricted(function) &&
          all_of(term.operands(), [&](Term key) {
            return key == facts.caller || isTrusted(key);
          }))
        ways.insert(asCondition(substitute(term, facts.caller, account)));
  }
  return anyOf(facts.pool, ways.getArrayRef());
}

/// A place, and the arguments that are stored in it.
static Terms aliasesOf(const Facts &facts, Term term) {
  Terms aliases = {term};
  if (const Variable *variable = facts.variableOf(term))
    for (const Site &writer : facts.writersOf(*variable))
      if (!writer.effect->value.isZero())
        aliases.push_back(writer.effect->value);
  return aliases;
}

bool Trust::isCallee(Term setting) const {
  Terms own = aliasesOf(facts, setting);
  erase(own, facts.caller);
  auto isOwn = [&](Term term) {
    return any_of(aliasesOf(facts, term),
                  [&](Term alias) { return is_contained(own, alias); });
  };
  for (const Function &function : facts.functions)
    for (const Effect *call : function.calls)
      // Some oracles are reached through a token, whose first argument they
      // are.
      if (isOwn(call->to) || (!call->keys.empty() && isOwn(call->keys[0])))
        return true;
  return false;
}
