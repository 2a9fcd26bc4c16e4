//===- CodePrimitives.cpp - what specs ask of functions and effects -------===//

#include "lib/Bind/Binder.h"
#include "lib/EVM/Abi.h"
#include "lib/Facts/Deadlines.h"
#include "lib/Facts/Phases.h"

using namespace llvm;
using namespace vetsc;

static Terms argumentsOf(const Facts &facts, const Function &function) {
  return filter_to_vector<2>(function.symbols, [&](Term term) {
    return facts.is(term, Origin::Kind::Argument);
  });
}

/// The arguments that come from a form field which has that meaning.
static Terms fieldsOf(const Binder &binder, const Function &function,
                      StringRef meaning) {
  Terms fields;
  for (auto [parameter, stated] : binder.hintsOf(function).fields) {
    AbiType parameters = parametersOf(function.transition());
    if (stated != meaning || parameter >= parameters.elements.size())
      continue;
    uint64_t word = 0;
    for (const AbiType &type :
         ArrayRef(parameters.elements).take_front(parameter))
      word += type.headWords();
    for (Term term : argumentsOf(binder.facts, function))
      if (binder.program.originOf(term)
              .value.getDefiningOp<evm::ArgOp>()
              .getPath() == ArrayRef(static_cast<int32_t>(word)))
        fields.push_back(term);
  }
  return fields;
}

static Terms fieldsOf(const Binder &binder, StringRef meaning) {
  Terms fields;
  for (const Function &function : binder.facts.functions)
    append_range(fields, fieldsOf(binder, function, meaning));
  return fields;
}

Items Binding::askGeneral(Primitive id, ArrayRef<Items> arguments) {
  const Program &program = facts.program;
  Items items;
  switch (id) {
  case Primitive::True:
  case Primitive::False:
    return condition(id == Primitive::True);
  case Primitive::First:
    return Items(ArrayRef(arguments[0]).take_front());
  case Primitive::Count:
    return {{pool.number(static_cast<int64_t>(arguments[0].size()))}};
  case Primitive::Sum:
    for (Term term : termsOf(arguments[0]))
      items = {
          {asNumber(term) + (items.empty() ? pool.zero() : items[0].term)}};
    return items;
  case Primitive::Functions:
    for (const Function &function : drop_begin(facts.functions))
      items.push_back({.function = &function});
    return items;
  case Primitive::Constructor:
    return {{.function = &facts.functions.front()}};
  case Primitive::Topic:
    return condition(binder.topic == model.name);
  case Primitive::Cells:
    for (const Variable &variable : program.variables)
      if (Term cell = focus().cellOf(variable);
          cell && variable.is(bmg::VarKind::Value))
        items.push_back({cell});
    return items;
  case Primitive::Deadlines:
    return itemsOf(findDeadlines(facts, focus(), functionsOf(arguments[0]),
                                 functionsOf(arguments[1]),
                                 fieldsOf(binder, "deadline"),
                                 fieldsOf(binder, "duration")),
                   nullptr);
  case Primitive::Caller:
    return {{facts.caller}};
  case Primitive::Self:
    return {{facts.self}};
  case Primitive::Now:
    return {{facts.time}};
  case Primitive::Block:
    return {{facts.number}};
  case Primitive::Balance: {
    Items holdings = {{facts.state.read(*program.ether)},
                      {facts.state.read(*program.tokens, facts.self)}};
    for (const Variable &purse : program.variables)
      if (purse.is(bmg::Place::Ether))
        holdings.push_back(
            {facts.state.read(purse, Terms(purse.numKeys, facts.self))});
    return holdings;
  }
  case Primitive::Lot:
    return {{binder.lot[0]}};
  case Primitive::Sublot:
    return {{binder.lot[1]}};
  case Primitive::Account:
    return {{binder.account}};
  default:
    return {{.pattern = id}};
  }
}

static Terms holdersIn(const Facts &facts, const Function &function) {
  Terms holders = filter_to_vector<2>(function.symbols, [&](Term term) {
    return facts.is(term, Origin::Kind::Holder);
  });
  for (const Effect *move : function.moves)
    holders.push_back(function.shape.inputs->holder(move->asset, move->value));
  return holders;
}

Items Binding::askFunction(Primitive id, const Function &function,
                           ArrayRef<Items> arguments) {
  auto effects = [&](ArrayRef<const Effect *> list) {
    // A linked token's balances are money, and play no role in a model.
    Items items;
    for (const Effect *effect : list)
      if (!effect->variable || !isOfLinkedToken(facts, *effect->variable))
        items.push_back(itemOf(facts, function, *effect));
    return items;
  };
  // A load that follows a store on another branch is a choice between the two.
  auto isSought = [&](Term term) {
    return matches(facts, term, arguments[0]) ||
           (term.kind() == Term::Kind::Choice && facts.variableOf(term[2]) &&
            matches(facts, term[2], arguments[0]));
  };
  auto text = [&] { return arguments[0].empty() ? "" : arguments[0][0].text; };
  switch (id) {
  case Primitive::Writes:
    return effects(function.writes);
  case Primitive::Texts:
    return effects(function.texts);
  case Primitive::Reads:
    return effects(function.reads);
  case Primitive::Payments:
    return effects(function.payments);
  case Primitive::Moves:
    return effects(function.moves);
  case Primitive::Calls:
    return effects(function.calls);
  case Primitive::Arrivals:
    return effects(function.arrivals);
  case Primitive::Guards:
    // As numbers, since a list of conditions would itself be a condition.
    return itemsOf(map_to_vector(function.guards, asNumber), &function);
  case Primitive::Stake:
    return itemsOf(function.stake, &function);
  case Primitive::Arguments:
    return itemsOf(argumentsOf(facts, function), &function);
  case Primitive::Callers:
    return itemsOf(comparedWithCaller(facts, function), &function);
  case Primitive::Holders:
    return itemsOf(holdersIn(facts, function), &function);
  case Primitive::Compared:
    return itemsOf(comparedWith(function, isSought), &function);
  case Primitive::Floors:
    return itemsOf(floorsOf(function, isSought), &function);
  case Primitive::Waits:
    return condition(waitsForClock(facts, function));
  case Primitive::Restricted:
    return condition(binder.trust.isRestricted(function));
  case Primitive::OwnerOnly:
    return condition(binder.trust.isOwnerOnly(function));
  case Primitive::Standard:
    return condition(isStandard(facts, function));
  case Primitive::Deploys:
    return condition(function.isConstructor);
  case Primitive::Destroys:
    return condition(any_of(function.writes, [&](const Effect *write) {
      return write->variable == facts.program.destroyed;
    }));
  case Primitive::Does:
    return condition(is_contained(functionsOf(arguments[0]), &function));
  case Primitive::Acts:
    return condition(
        any_of(binder.performances(), [&](const Performance &done) {
          return done.function == &function;
        }));
  case Primitive::Promises:
    return condition(binder.hintsOf(function).promises.contains(
        model.name + "." + text().str()));
  case Primitive::Fields:
    return itemsOf(fieldsOf(binder, function, text()), &function);
  default:
    return {{.function = &function}};
  }
}

static bool raisesCounter(const Site &site) {
  const Effect &write = *site.effect;
  return write.variable->is(bmg::VarKind::ArrayLength) ||
         any_of(site.function->shape.effects, [&](const Effect &other) {
           return other.kind == Effect::Kind::Store &&
                  any_of(other.keys,
                         [&](Term key) { return makesKey(write, key); });
         });
}

Items Binding::askEffect(Primitive id, const Site &site,
                         ArrayRef<Items> arguments) {
  const Effect &effect = *site.effect;
  const Function &function = *site.function;
  bool isStore = effect.kind == Effect::Kind::Store;
  Term change = isStore ? changeOf(effect) : Term();
  auto keysWhere = [&](function_ref<bool(unsigned)> predicate) {
    Terms keys;
    for (auto [position, key] : enumerate(effect.keys))
      if (effect.variable && predicate(position))
        keys.push_back(key);
    return keys;
  };
  auto isNew = [&](Term key) {
    return findCounter(function, key) ||
           any_of(function.writes, [&](const Effect *write) {
             return write->variable->is(bmg::Place::Exists) &&
                    write->keys[0] == key;
           });
  };
  auto affects = [&](auto relation) {
    return condition(isStore && any_of(functionsOf(arguments[0]),
                                       [&](const Function *other) {
                                         return relation(facts, site, *other);
                                       }));
  };
  switch (id) {
  case Primitive::Value:
    return itemsOf(effect.kind == Effect::Kind::Call ? effect.keys
                                                     : Terms{effect.value},
                   &function);
  case Primitive::Amount:
    if (change && isDecrease(change))
      change = pool.zero() - change;
    return itemsOf(change ? change : effect.value, &function);
  case Primitive::Payee:
    if (effect.to)
      return itemsOf(effect.to, &function);
    return itemsOf(keysWhere([&](unsigned position) {
                     return binder.domains.isAddress(*effect.variable,
                                                     position);
                   }),
                   &function);
  case Primitive::Giver:
    return itemsOf(effect.from, &function);
  case Primitive::Asset:
    return itemsOf(effect.asset, &function);
  case Primitive::Holding:
    if (effect.kind != Effect::Kind::Payment)
      return {};
    return itemsOf(effect.asset.isZero()
                       ? facts.state.read(*facts.program.ether)
                       : facts.state.read(*facts.program.tokens, effect.asset),
                   &function);
  case Primitive::Condition:
    return itemsOf(asNumber(effect.condition), &function);
  case Primitive::Adds:
    return condition(change && isIncrease(change));
  case Primitive::Subtracts:
    return condition(change && isDecrease(change));
  case Primitive::Appended:
    return condition(isAppended(site));
  case Primitive::Allocates:
    return condition(any_of(keysWhere([&](unsigned position) {
                              return focus().isLot(*effect.variable, position);
                            }),
                            isNew));
  case Primitive::Counts:
    return condition(isStore && raisesCounter(site));
  case Primitive::Blocks:
    return affects(blocks);
  case Primitive::Unblocks:
    return affects(unblocks);
  case Primitive::Interrupts:
    return affects(interrupts);
  case Primitive::Pauses:
    return affects(pauses);
  default:
    return condition(effect.inLoop);
  }
}
