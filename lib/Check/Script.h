//===- Script.h - turns a solver's model into transactions ----------------===//

#ifndef VETSC_LIB_CHECK_SCRIPT_H
#define VETSC_LIB_CHECK_SCRIPT_H

#include "lib/Check/Monitor.h"
#include "lib/Check/SearchInputs.h"
#include "lib/Solver/Solver.h"
#include "lib/Witness/Witness.h"

namespace vetsc {

/// A transaction of a search, which happens if `runs` holds.
struct Slot {
  const Function *function;
  std::shared_ptr<SearchInputs> inputs;
  Term runs;
  Step step;
  Observation seen;
  /// That it succeeds, among contracts that a witness can install.
  Term works;
};

/// What an account must have of a real token before a transaction.
struct Holding {
  Address token, holder;
  bool isItem;
  /// The item's id, or the least amount.
  Word what;
};

struct Scene {
  const Function *function;
  WitnessStep step;
  /// The arguments as a reader sees them, in parentheses.
  std::string arguments;
  std::vector<Holding> holdings;
  AbiValue values;
};

/// Transactions that have not been run yet. The first is the deployment.
struct Script {
  std::vector<Scene> scenes;
  Address account;
  std::map<Address, std::string> names;
  /// Without creation code: the starting values, as a reader sees them.
  std::string assumed;

  /// What a witness calls `address`.
  std::string nameOf(const Address &address) const;
};

/// The data of a transaction that enters `function`.
Bytes encodeCall(const Function &function, const AbiType &parameters,
                 const AbiValue &arguments);

/// Reads the values of `slots` from the last model of `solver`.
Script writeScript(Binder &binder, Solver &solver,
                   llvm::ArrayRef<const Slot *> slots,
                   llvm::ArrayRef<std::pair<const Variable *, Term>> assumed);

} // namespace vetsc

#endif // VETSC_LIB_CHECK_SCRIPT_H
