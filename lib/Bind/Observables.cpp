//===- Observables.cpp - what a rule can see of a transaction -------------===//

#include "lib/Bind/Observables.h"

using namespace llvm;
using namespace vetsc;
using Kind = Observable::Kind;

const Symbol *Observables::declare(const Observable &observable) {
  for (const auto &[known, symbol] : declared)
    if (known == observable)
      return symbol;
  const Symbol *symbol = nullptr;
  if (observable.kind == Kind::New)
    symbol = pool.declare("new", observable.variable->range);
  else if (is_contained({Kind::Rise, Kind::Fall, Kind::Total, Kind::Inflow,
                         Kind::Outflow, Kind::Sent},
                        observable.kind))
    symbol = pool.declare("amount", {toInteger(0), Range::unbounded()});
  else
    symbol = pool.declareBool("observed");
  meanings[symbol] = &declared.emplace_back(observable, symbol).first;
  return symbol;
}

Term Observables::apply(const Observable &observable, ArrayRef<Term> operands) {
  if (observable.effects.empty()) {
    if (is_contained({Kind::Rise, Kind::Fall, Kind::Total}, observable.kind))
      return pool.zero();
    if (is_contained({Kind::Happens, Kind::Tried, Kind::Concerns},
                     observable.kind))
      return pool.truth(false);
  }
  return pool.apply(declare(observable), operands);
}
