//===- Linker.h - Ties a call site to a function of a contract ------------===//

#ifndef VETSC_UI_EXTRACT_WIDGETS_LINKER_H
#define VETSC_UI_EXTRACT_WIDGETS_LINKER_H

#include "ui-extract/Flow/Follower.h"
#include "ui-extract/Widgets/Abis.h"

namespace vetsc::extract {

class Linker {
public:
  /// Without `targets`, the front end's own ABIs stand in for them.
  Linker(Evaluator &evaluator, ArrayRef<Target> targets);

  /// Notes a call, as evidence of which contract its object is.
  void observe(const CallSite &site);

  /// The call without its place and arguments; none if the site turns out not
  /// to be a call of a contract.
  std::optional<Call> link(const CallSite &site);

  /// The names of the functions that can change state.
  std::vector<StringRef> transactionNames() const;

private:
  struct Callee {
    const Target *contract = nullptr;
    /// The front end's own ABI for it, or null.
    const Target *abi = nullptr;
    /// It is known by more than having a function of the right name.
    bool isSure = false;
  };

  Callee calleeOf(const CallSite &site);
  Callee corrected(Callee callee, StringRef function);
  const Target *targetOfAbi(const Target &abi, ArrayRef<StringRef> names);
  const Target *targetOfMaker(const Node *maker) const;
  const Target *targetWithFunction(const CallSite &site) const;

  AbiReader reader;
  /// The front end's own ABIs, and the contracts that calls are tied to.
  std::vector<const Target *> abis, targets;
  bool hasOwnTargets;
  llvm::DenseMap<const Target *, const Target *> targetsOfAbis;
  /// The functions that are called on what each maker returns.
  llvm::DenseMap<const Node *, llvm::StringSet<>> called;
};

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_WIDGETS_LINKER_H
