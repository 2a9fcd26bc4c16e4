//===- StepPrimitives.cpp - what specs ask of a transaction ---------------===//

#include "lib/Bind/Binder.h"
#include "lib/Facts/Deadlines.h"
#include "lib/Facts/Flows.h"
#include "lib/Solver/Rewriter.h"

using namespace llvm;
using namespace vetsc;
using Kind = Observable::Kind;

static std::vector<Site> sitesOf(const Items &items) {
  std::vector<Site> sites;
  for (const Item &item : items)
    if (Site site = {item.function, item.effect};
        item.effect && !is_contained(sites, site))
      sites.push_back(site);
  return sites;
}

Term Binding::happens(const Items &effects, const Function &function) {
  return restrictTo(binder.observables.apply({Kind::Happens, sitesOf(effects)}),
                    function);
}

Term Binding::restrictTo(Term term, const Function &function) {
  return Rewriter([&](const Symbol *symbol, ArrayRef<Term> operands) {
    const Observable *observable = binder.observables.lookup(symbol);
    if (!observable)
      return Term();
    Observable own = *observable;
    erase_if(own.effects,
             [&](const Site &site) { return site.function != &function; });
    return binder.observables.apply(own, operands);
  })(term);
}

Term Binding::isHere(const Function &function) {
  Terms parts;
  for (auto [access, position, level] : focus().findLotKeys(function))
    parts.push_back(binder.observables.apply(
        {Kind::Keyed, {{&function, access}}, nullptr, position},
        binder.lot[level]));
  return allOf(pool, parts);
}

/// The stores that put an address argument in storage, or something under one.
static std::vector<Site> namingSites(const Facts &facts) {
  auto isGiven = [&](Term term) {
    return dependsOn(facts, term, {}, [&](Term part) {
      return facts.is(part, Origin::Kind::Argument) &&
             part.range().high.getActiveBits() == addressBits;
    });
  };
  std::vector<Site> sites;
  for (const Function &function : facts.functions)
    for (const Effect *write : function.writes)
      if (isGiven(write->value) || any_of(write->keys, isGiven))
        sites.push_back({&function, write});
  return sites;
}

Items Binding::askStep(Primitive id, ArrayRef<Items> arguments, Scope &scope) {
  Observables &observables = binder.observables;
  auto observe = [&](Kind kind) {
    return Items{
        {observables.apply({kind, arguments.empty() ? std::vector<Site>()
                                                    : sitesOf(arguments[0])})}};
  };
  auto forEach = [&](function_ref<Term(Term)> map) {
    Items items;
    for (Term term : termsOf(arguments.back()))
      items.push_back({map(id == Primitive::New ? term : asNumber(term))});
    return items;
  };
  auto observeEach = [&](const Observable &observable) {
    return forEach(
        [&](Term term) { return observables.apply(observable, term); });
  };
  switch (id) {
  case Primitive::New: {
    Rewriter after([&](const Symbol *symbol, ArrayRef<Term> keys) {
      const Variable *variable = facts.program.originOf(symbol).variable;
      return variable ? observables.apply({Kind::New, {}, variable}, keys)
                      : Term();
    });
    return forEach(after);
  }
  case Primitive::Happens:
    return observe(Kind::Happens);
  case Primitive::Tried:
    return observe(Kind::Tried);
  case Primitive::Rise:
    return observe(Kind::Rise);
  case Primitive::Fall:
    return observe(Kind::Fall);
  case Primitive::Total:
    return observe(Kind::Total);
  case Primitive::Inflow:
    return observe(Kind::Inflow);
  case Primitive::Outflow:
    return observe(Kind::Outflow);
  case Primitive::Vouched:
    return observe(Kind::Vouched);
  case Primitive::Sent:
    return observeEach({Kind::Sent});
  case Primitive::Names:
    return observeEach({Kind::Concerns, namingSites(facts)});
  case Primitive::Concerns:
    return observeEach({Kind::Concerns, sitesOf(arguments[0])});
  case Primitive::Here: {
    const Function *function = scope.look(Use::Function).function;
    return {{function ? isHere(*function) : pool.truth(true)}};
  }
  case Primitive::Created:
    return {{created}};
  case Primitive::Privileged:
    return forEach([&](Term term) { return binder.trust.isPrivileged(term); });
  case Primitive::Late:
    return forEach([&](Term term) { return isLate(facts, term); });
  default:
    return forEach([&](Term term) { return isEarly(facts, term); });
  }
}
