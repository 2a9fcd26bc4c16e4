//===- Trust.h - a contract's administrators ------------------------------===//

#ifndef VETSC_LIB_FACTS_TRUST_H
#define VETSC_LIB_FACTS_TRUST_H

#include "lib/Facts/Facts.h"

#include "llvm/ADT/DenseSet.h"

namespace vetsc {

/// An administrator is named by a setting: a variable that only the
/// constructor, a once-only initialiser or another administrator stores to.
class Trust {
public:
  explicit Trust(const Facts &facts);

  bool isSetting(const Variable &variable) const {
    return settings.contains(&variable);
  }
  /// Whether only an administrator, or an account that one listed, gets an
  /// effect from `function`.
  bool isRestricted(const Function &function) const {
    return restricted.contains(&function);
  }
  /// The same, where lists do not count.
  bool isOwnerOnly(const Function &function) const {
    return excludesOthers(function, /*countLists=*/false);
  }
  /// Whether the address in the place `setting` is also called, as an oracle
  /// is.
  bool isCallee(Term setting) const;
  /// Whether a setting or the code itself names `account`.
  Term isPrivileged(Term account) const;

  /// For a proxy, the function that takes the place of a constructor, if there
  /// is one; and that it has run.
  const Function *initialiser = nullptr;
  Term isInitialised;

private:
  void findInitialiser();
  bool excludesOthers(const Function &function, bool countLists) const;
  bool isInitialiser(const Function &function) const;
  /// Whether `term` is an address that only administrators can change.
  bool isTrusted(Term term) const;
  bool isListedCaller(Term term) const;

  const Facts &facts;
  llvm::DenseSet<const Variable *> settings;
  llvm::DenseSet<const Function *> restricted;
};

/// What `function` compares the caller with in its guards and conditions,
/// other than accounts that it refuses.
Terms comparedWithCaller(const Facts &facts, const Function &function);

} // namespace vetsc

#endif // VETSC_LIB_FACTS_TRUST_H
