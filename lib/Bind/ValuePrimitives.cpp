//===- ValuePrimitives.cpp - what specs ask of values and places ----------===//

#include "lib/Bind/Binder.h"
#include "lib/Facts/Flows.h"
#include "lib/Solver/Rewriter.h"

using namespace llvm;
using namespace vetsc;

Term Binding::generalise(const Item &item) {
  if (item.effect && item.effect->kind == Effect::Kind::Store)
    return focus().generalise(*item.function, *item.effect);
  return item.term ? focus().generalise(item.term) : Term();
}

static Terms sourcesOf(const Facts &facts, Term term) {
  Terms sources;
  dependsOn(facts, term, {}, [&](Term part) {
    if (part.symbol() && !facts.is(part, Origin::Kind::Carried))
      sources.push_back(part);
    return false;
  });
  return sources;
}

static Terms originsOf(const Facts &facts, Term term,
                       function_ref<bool(Term)> isSought) {
  Terms origins;
  SetVector<Term> roots;
  roots.insert(term);
  for (size_t i = 0; i < roots.size(); ++i)
    walk(roots[i], [&](Term part) {
      if (isSought(part)) {
        origins.push_back(part);
        return false;
      }
      if (const Variable *variable = facts.variableOf(part))
        for (const Site &writer : facts.writersOf(*variable))
          roots.insert(writer.effect->value);
      return true;
    });
  return origins;
}

Items Binding::askValue(Primitive id, const Item &item,
                        ArrayRef<Items> arguments) {
  Term term = item.term;
  auto isSought = [&](Term part) { return matches(facts, part, arguments[0]); };
  auto flows = [&](bool throughControl, bool throughState) {
    return condition(
        !arguments[0].empty() &&
        dependsOn(facts, term, {throughControl, throughState}, isSought));
  };
  Terms found;
  switch (id) {
  case Primitive::From:
    return flows(false, false);
  case Primitive::Mentions:
    return flows(true, false);
  case Primitive::Traces:
    return flows(false, true);
  case Primitive::Hinges:
    return flows(true, true);
  case Primitive::Sources:
    found = sourcesOf(facts, term);
    break;
  case Primitive::Loads:
    found = loadsOf(facts, term);
    break;
  case Primitive::Parts:
    walk(term, [&](Term part) {
      if (isSought(part))
        found.push_back(part);
      return found.empty() || found.back() != part;
    });
    break;
  case Primitive::Origins:
    found = originsOf(facts, term, isSought);
    break;
  case Primitive::Constant:
    return condition(all_of(branchesOf(term), std::mem_fn(&Term::isConstant)));
  case Primitive::Fraction:
    return condition(dependsOn(facts, term, {}, [](Term part) {
      return part.kind() == Term::Kind::Quotient;
    }));
  case Primitive::Multiple:
    return condition(dependsOn(facts, term, {}, [](Term part) {
      return part.kind() == Term::Kind::Product ||
             any_of(LinearForm(asNumber(part)).summands,
                    [](const auto &summand) { return summand.second > 1; });
    }));
  case Primitive::Place:
    found = {generalise(item)};
    break;
  default:
    if (Term general = generalise(item))
      for (Term other : termsOf(arguments[0]))
        found.push_back(substitute(general, binder.account, asNumber(other)));
  }
  return itemsOf(found, item.function);
}

/// Whether `function` compares the caller with a field of the record `place`.
static bool isOwned(const Facts &facts, const Function &function, Term place) {
  return any_of(comparedWithCaller(facts, function), [&](Term owner) {
    return facts.variableOf(owner) && !owner.operands().empty() &&
           (owner.operands() == place.operands() ||
            (owner.operands().size() == 1 && !place.operands().empty() &&
             owner[0] == place.operands().back()));
  });
}

Items Binding::askPlace(Primitive id, const Item &item) {
  const Variable *variable = facts.variableOf(item.term);
  if (!variable)
    return {};
  ArrayRef<Term> keys = item.term.operands();
  auto countKeys = [&](function_ref<bool(unsigned)> predicate) {
    return static_cast<size_t>(count_if(seq(variable->numKeys), predicate));
  };
  auto isLot = [&](unsigned i) { return focus().isLot(*variable, i); };
  Items stores;
  auto addWriters = [&](const Variable &written) {
    for (const Site &writer : facts.writersOf(written))
      stores.push_back(itemOf(facts, *writer.function, *writer.effect));
  };
  switch (id) {
  case Primitive::Keys:
    return itemsOf(keys, item.function);
  case Primitive::Writers:
    addWriters(*variable);
    return stores;
  case Primitive::Siblings:
    for (const Variable &other : facts.program.variables)
      if (!keys.empty() && other.numKeys > 0 &&
          binder.domains.of(other, 0) == binder.domains.of(*variable, 0))
        addWriters(other);
    return stores;
  case Primitive::PerCaller:
    return condition(
        any_of(keys, [&](Term key) { return contains(key, facts.caller); }));
  case Primitive::Owned:
    return condition(item.function &&
                     isOwned(facts, *item.function, item.term));
  case Primitive::PerAccount:
    return condition(variable->op && countKeys([&](unsigned i) {
                       return binder.domains.isAddress(*variable, i);
                     }));
  case Primitive::PerLot:
    return condition(countKeys(isLot));
  case Primitive::LotWide:
    return condition(countKeys(isLot) == keys.size());
  case Primitive::Flag:
    return condition(facts.isFlag(*variable));
  case Primitive::Called:
    return condition(binder.trust.isCallee(item.term));
  case Primitive::Address:
    return condition(facts.isAddress(*variable));
  default:
    return condition(binder.trust.isSetting(*variable));
  }
}
