//===- Item.cpp - the values of spec expressions --------------------------===//

#include "lib/Bind/Item.h"

#include "lib/Facts/Flows.h"

using namespace llvm;
using namespace vetsc;

void vetsc::addDistinct(Items &items, const Item &item) {
  if (none_of(items, [&](const Item &other) { return item.isSameAs(other); }))
    items.push_back(item);
}

Term vetsc::truthOf(TermPool &pool, const Items &items) {
  Terms conditions;
  for (const Item &item : items) {
    if (!item.term || !item.term.isBool())
      return pool.truth(true);
    conditions.push_back(item.term);
  }
  return anyOf(pool, conditions);
}

Item vetsc::itemOf(const Facts &facts, const Function &function,
                   const Effect &effect) {
  Term term = effect.variable ? facts.placeOf(effect)
              : effect.value  ? effect.value
                              : effect.to;
  return {term, &effect, &function};
}

static bool matchesPattern(const Facts &facts, Term term, Primitive pattern) {
  switch (pattern) {
  case Primitive::Argument:
    return facts.is(term, Origin::Kind::Argument);
  case Primitive::Answer:
    return isAnswer(facts, term);
  case Primitive::Hash:
    return isHash(facts, term);
  default:
    return isChance(facts, term);
  }
}

bool vetsc::matches(const Facts &facts, Term term, const Items &items) {
  const Variable *variable = facts.variableOf(term);
  return any_of(items, [&](const Item &item) {
    if (item.pattern)
      return matchesPattern(facts, term, *item.pattern);
    return item.term == term ||
           (variable && item.term && facts.variableOf(item.term) == variable);
  });
}

bool vetsc::matches(const Facts &facts, const Item &item, const Items &items) {
  bool isPlain = item.term && (!item.effect || item.effect->variable);
  if (isPlain)
    return matches(facts, item.term, items);
  return any_of(items, [&](const Item &other) { return item.isSameAs(other); });
}

SmallVector<const Function *> vetsc::functionsOf(const Items &items) {
  SmallVector<const Function *> functions;
  for (const Item &item : items)
    if (item.function && !is_contained(functions, item.function))
      functions.push_back(item.function);
  return functions;
}

Terms vetsc::termsOf(const Items &items) {
  Terms terms;
  for (const Item &item : items)
    if (item.term)
      terms.push_back(item.term);
  return terms;
}
