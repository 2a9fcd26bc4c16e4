//===- Facts.h - what a contract's dataflow shows, whatever its model -----===//

#ifndef VETSC_LIB_FACTS_FACTS_H
#define VETSC_LIB_FACTS_FACTS_H

#include "lib/Symbolic/Step.h"

namespace vetsc {

/// An entry point, run once from any state with `Purpose::Shape`.
struct Function {
  bmg::TransitionOp transition() const { return shape.transition; }

  Step shape;
  bool isConstructor = false;
  std::vector<const Effect *> writes, reads, payments, arrivals, moves, calls;
  /// The stores to the length of a string, which are not among `writes`.
  std::vector<const Effect *> texts;
  /// The cases of those payments whose payee or amount a branch chooses.
  std::deque<Effect> cases;
  /// What it requires. A guard on one path is an implication.
  Terms guards;
  /// The guards, and that some effect happens.
  Term admission;
  /// The amounts that it takes from the caller.
  Terms stake;
  /// Every application and comparison in its effects and conditions.
  Terms symbols, comparisons;
};

/// An effect, with the function that has it.
struct Site {
  const Function *function;
  const Effect *effect;

  bool operator==(const Site &) const = default;
};

class Facts {
public:
  explicit Facts(Program &program);

  /// The variable that `term` loads, or null.
  const Variable *variableOf(Term term) const {
    return program.originOf(term).variable;
  }
  /// The place that a load or store names, as a load from the generic state.
  Term placeOf(const Effect &access) const {
    return state.read(*access.variable, access.keys);
  }
  llvm::ArrayRef<Site> writersOf(const Variable &variable) const {
    return writers[variable.index];
  }
  bool is(Term term, Origin::Kind kind) const {
    return program.originOf(term).kind == kind;
  }
  bool isClock(Term term) const { return term == time || term == number; }

  /// Whether the variable is a truth value or a phase.
  bool isFlag(const Variable &variable) const;
  /// Whether it has the width of an address, or is given the caller.
  bool isAddress(const Variable &variable) const;
  /// The constants that it can hold: the initial one, and those stored.
  Terms constantsOf(const Variable &variable) const;

  Program &program;
  TermPool &pool;
  /// The state, and the inputs, that all shapes start from.
  State state;
  StepInputs inputs;
  Term caller, self, time, number;
  /// The constructor comes first. Without creation code, it does nothing.
  std::deque<Function> functions;

private:
  void addFunction(bmg::TransitionOp transition);
  std::vector<bool> findLocks() const;

  std::vector<std::vector<Site>> writers;
};

/// Whether `function` is one of ERC-20 or ERC-721, in a contract that is a
/// token.
bool isStandard(const Facts &facts, const Function &function);
/// Whether `variable` belongs to a linked contract that is a token.
bool isOfLinkedToken(const Facts &facts, const Variable &variable);

/// Whether `condition` compares with the edge of a word, as overflow checks do.
bool checksOverflow(Term condition);

/// By how much a store changes its place, if it stores the old value plus or
/// less something; else null.
Term changeOf(const Effect &store);
/// Whether `change` adds something, or only takes away.
bool isIncrease(Term change);
bool isDecrease(Term change);

/// The terms among which `term` chooses.
Terms branchesOf(Term term);

/// Whether `store` raises a counter from which `key` is made.
bool makesKey(const Effect &store, Term key);
/// The store of `function` that makes `key` new, or null.
const Effect *findCounter(const Function &function, Term key);

/// Whether an access has a key that its function makes new.
bool isAppended(const Site &site);

} // namespace vetsc

#endif // VETSC_LIB_FACTS_FACTS_H
