//===- Keys.h - which keys name the same kind of thing --------------------===//

#ifndef VETSC_LIB_FACTS_KEYS_H
#define VETSC_LIB_FACTS_KEYS_H

#include "lib/Facts/Facts.h"

#include "llvm/ADT/IntEqClasses.h"

namespace vetsc {

/// Key positions that one transition feeds the same value share a domain.
class KeyDomains {
public:
  /// The domain of every position that some function feeds the caller.
  static constexpr unsigned accounts = 0;

  explicit KeyDomains(const Facts &facts);

  unsigned of(const Variable &variable, unsigned position) const {
    return classes.findLeader(positions[variable.index][position]);
  }
  /// Whether the key is an address, be it of a caller or not.
  bool isAddress(const Variable &variable, unsigned position) const {
    return addressDomains.contains(of(variable, position));
  }

private:
  void numberPositions(const Program &program);

  std::vector<llvm::SmallVector<unsigned, 2>> positions;
  llvm::IntEqClasses classes;
  llvm::DenseSet<unsigned> addressDomains;
};

/// A model's view of the state: one lot and one account, any of each. Proofs
/// and searches follow just these two, so that neither needs quantifiers.
class Focus {
public:
  Focus(const Facts &facts, const KeyDomains &domains, Term lot, Term account)
      : lot(lot), account(account), facts(facts), domains(domains) {}

  /// Takes as the lot's key the first key of `access` that can be one.
  bool chooseLots(const Function &function, const Effect &access);
  bool hasLots() const { return lots.has_value(); }

  bool isLot(const Variable &variable, unsigned position) const {
    return lots == domains.of(variable, position);
  }
  bool isAccount(const Variable &variable, unsigned position) const {
    return !isLot(variable, position) && domains.isAddress(variable, position);
  }

  /// The access by which `function` names its lot, and the key's position.
  std::pair<const Effect *, unsigned>
  findLotKey(const Function &function) const;

  /// `term` with the lot and the account as keys, and the account as the
  /// caller. Null if it needs any other input than the clock.
  Term generalise(Term term) const;
  /// The same for the place that `write` has just stored to.
  Term generalise(const Function &function, const Effect &write) const;
  /// The variable at the lot and the account, if it has no other keys.
  Term cellOf(const Variable &variable) const;

  const Term lot, account;

private:
  const Facts &facts;
  const KeyDomains &domains;
  std::optional<unsigned> lots;
};

} // namespace vetsc

#endif // VETSC_LIB_FACTS_KEYS_H
