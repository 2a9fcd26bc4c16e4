//===- State.cpp - a contract's state, as terms ---------------------------===//

#include "lib/Symbolic/State.h"

using namespace llvm;
using namespace vetsc;

State::State(const Program &program, Base base)
    : base(std::make_shared<const Base>(std::move(base))),
      latest(program.variables.size()) {}

State State::initial(const Program &program) {
  return State(program, [](const Variable &variable, ArrayRef<Term>) {
    return variable.initial;
  });
}

State State::arbitrary(Program &program) {
  std::vector<const Symbol *> symbols;
  for (const Variable &variable : program.variables)
    symbols.push_back(program.declare({Origin::Kind::Load, {}, &variable},
                                      variable.name, variable.range));
  return State(program, [&pool = program.pool, symbols](
                            const Variable &variable, ArrayRef<Term> keys) {
    return pool.apply(symbols[variable.index], keys);
  });
}

Term State::read(const Variable &variable, ArrayRef<Term> keys) const {
  SmallVector<std::pair<Term, Term>, 8> cases;
  for (const Update *update = latest[variable.index].get();
       update && (cases.empty() || !cases.back().first.isTrue());
       update = update->previous.get())
    if (Term matches = update->matches(keys); !matches.isFalse())
      cases.emplace_back(matches, update->value(keys));

  bool isDecided = !cases.empty() && cases.back().first.isTrue();
  Term result =
      isDecided ? cases.pop_back_val().second : (*base)(variable, keys);
  for (auto [matches, value] : reverse(cases))
    result = choose(matches, value, result);
  return result;
}

void State::update(const Variable &variable, OfKeys matches, OfKeys value) {
  std::shared_ptr<const Update> &head = latest[variable.index];
  head = std::make_shared<const Update>(
      Update{std::move(matches), std::move(value), head});
}

State State::onlyIf(Term condition, const State &earlier) const {
  State result = earlier;
  for (auto [own, head] : zip_equal(latest, result.latest)) {
    SmallVector<const Update *> added;
    for (const Update *update = own.get(); update != head.get();
         update = update->previous.get())
      added.push_back(update);
    for (const Update *update : reverse(added)) {
      auto matches = [condition, inner = update->matches](ArrayRef<Term> keys) {
        return condition & inner(keys);
      };
      head = std::make_shared<const Update>(
          Update{std::move(matches), update->value, head});
    }
  }
  return result;
}
