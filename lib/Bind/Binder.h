//===- Binder.h - binds every model of a spec to one contract -------------===//

#ifndef VETSC_LIB_BIND_BINDER_H
#define VETSC_LIB_BIND_BINDER_H

#include "lib/Bind/Binding.h"
#include "lib/Bind/Observables.h"
#include "lib/Dialect/BMG/Parameters.h"
#include "lib/Facts/Trust.h"

namespace vetsc {

/// What the front end says of one entry point.
struct UIHints {
  /// The actions, such as "auction.bid", that its widgets read as: for each
  /// widget the likeliest of each model.
  llvm::StringSet<> promises;
  /// The meanings of the form fields that feed its parameters, by number.
  llvm::SmallVector<std::pair<unsigned, llvm::StringRef>> fields;
};

/// An action, and a function that performs it.
struct Performance {
  Binding *binding;
  const Action *action;
  const Function *function;

  std::string name() const { return binding->model.name + "." + action->name; }
  bool operator==(const Performance &) const = default;
};

/// Owns the analyses that all models share. The `bmg.action` and `bmg.role` ops
/// of the contract overrule what the models would find.
class Binder {
public:
  /// With `actionsAreListed`, a function that has no `bmg.action` has no
  /// action.
  Binder(const Spec &spec, evm::ContractOp contract, bool actionsAreListed);

  /// Fails, with a diagnostic, if an op of the contract names something that
  /// the spec or the contract does not have.
  mlir::LogicalResult readCorrections();

  Binding &bindingOf(const Model &model);
  /// Every action of every function, by model and then by action.
  llvm::ArrayRef<Performance> performances();

  /// The actions that the IR states for `function`, or null if it leaves them
  /// open.
  const llvm::StringSet<> *statedActions(const Function &function) const;
  /// The expression that the IR states for a role, or null.
  const Expr *statedRole(llvm::StringRef qualifiedName) const {
    return roles.lookup(qualifiedName).get();
  }
  const UIHints &hintsOf(const Function &function) const;

  const Spec &spec;
  Program program;
  const Facts facts;
  const KeyDomains domains;
  const Trust trust;
  Observables observables;
  /// The lot and the account in question.
  const LotKeys lot;
  const Term account;
  /// The model that the front end speaks of most, if there is one.
  llvm::StringRef topic;

private:
  void readFrontEnd();
  mlir::LogicalResult readRole(bmg::RoleOp op);
  mlir::LogicalResult readAction(bmg::ActionOp op);

  bool actionsAreListed;
  llvm::DenseMap<const Function *, llvm::StringSet<>> actions;
  llvm::StringMap<ExprRef> roles;
  llvm::DenseMap<const Function *, UIHints> hints;
  std::deque<Binding> bindings;
  std::optional<std::vector<Performance>> performed;
};

/// Whether `call` is a front end's call of `transition`.
bool isCallOf(mlir::Operation *call, bmg::TransitionOp transition);

} // namespace vetsc

#endif // VETSC_LIB_BIND_BINDER_H
