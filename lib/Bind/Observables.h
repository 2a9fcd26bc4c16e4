//===- Observables.h - what a rule can see of a transaction ---------------===//
//
// A rule is compiled once, to a term over the shapes' state and inputs and over
// these symbols. Proofs, searches and replays then each give them values.
//
//===----------------------------------------------------------------------===//

#ifndef VETSC_LIB_BIND_OBSERVABLES_H
#define VETSC_LIB_BIND_OBSERVABLES_H

#include "lib/Facts/Facts.h"

namespace vetsc {

struct Observable {
  enum class Kind {
    New,      ///< `variable` after the step, at the operands.
    Happens,  ///< One of `effects` changes or pays something.
    Tried,    ///< One of `effects` is reached.
    Rise,     ///< Of the places of `effects`, in all.
    Fall,     ///< Likewise.
    Total,    ///< Of the payments among `effects`.
    Keyed,    ///< One of `effects` has the operand as its key at `position`.
    Concerns, ///< One of `effects` stores the operand, or something under it.
    Inflow,
    Outflow,
    Sent, ///< To the operand.
    Vouched,
  };

  Kind kind;
  std::vector<Site> effects;
  const Variable *variable = nullptr;
  unsigned position = 0;

  bool operator==(const Observable &) const = default;
};

class Observables {
public:
  explicit Observables(TermPool &pool) : pool(pool) {}

  /// Equal observables give equal terms.
  Term apply(const Observable &observable, llvm::ArrayRef<Term> operands = {});
  /// Null for any other symbol.
  const Observable *lookup(const Symbol *symbol) const {
    return meanings.lookup(symbol);
  }

private:
  const Symbol *declare(const Observable &observable);

  TermPool &pool;
  std::deque<std::pair<Observable, const Symbol *>> declared;
  llvm::DenseMap<const Symbol *, const Observable *> meanings;
};

} // namespace vetsc

#endif // VETSC_LIB_BIND_OBSERVABLES_H
