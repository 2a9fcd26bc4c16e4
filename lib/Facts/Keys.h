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

/// The keys of a lot. Most have one; an item of a collection has two.
using LotKeys = std::array<Term, 2>;

/// Where a function names one of a lot's keys.
struct LotAccess {
  const Effect *access;
  unsigned position;
  /// Which of the lot's keys it is.
  unsigned level;

  Term key() const { return access->keys[position]; }
};

/// A model's view of the state: one lot and one account, any of each. Proofs
/// and searches follow just these two, so that neither needs quantifiers.
class Focus {
public:
  Focus(const Facts &facts, const KeyDomains &domains, LotKeys lot,
        Term account)
      : lot(lot), account(account), facts(facts), domains(domains) {}

  /// Takes as the lot's keys those of `access` that can be, or just `only`.
  bool chooseLots(const Function &function, const Effect &access,
                  Term only = {});
  bool hasLots() const { return !lots.empty(); }

  /// The lot's key that goes at that position, or null.
  Term lotKeyAt(const Variable &variable, unsigned position) const;
  bool isLot(const Variable &variable, unsigned position) const {
    return lotKeyAt(variable, position) != Term();
  }
  bool isAccount(const Variable &variable, unsigned position) const {
    return !isLot(variable, position) && domains.isAddress(variable, position);
  }

  /// The accesses by which `function` names its lot, at most one for each key.
  llvm::SmallVector<LotAccess, 2> findLotKeys(const Function &function) const;

  /// `term` with the lot and the account as keys, and the account as the
  /// caller. Null if it needs any other input than the clock.
  Term generalise(Term term) const;
  /// The same for the place that `write` has just stored to.
  Term generalise(const Function &function, const Effect &write) const;
  /// The variable at the lot and the account, if it has no other keys.
  Term cellOf(const Variable &variable) const;

  const LotKeys lot;
  const Term account;

private:
  const Facts &facts;
  const KeyDomains &domains;
  /// The domain of each of the lot's keys.
  llvm::SmallVector<unsigned, 2> lots;
};

} // namespace vetsc

#endif // VETSC_LIB_FACTS_KEYS_H
