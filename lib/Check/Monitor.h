//===- Monitor.h - follows a model's rules from step to step --------------===//

#ifndef VETSC_LIB_CHECK_MONITOR_H
#define VETSC_LIB_CHECK_MONITOR_H

#include "lib/Check/Observer.h"

namespace vetsc {

/// Something that no step of `function` should do.
struct Goal {
  const Function *function;
  /// Null where the question is only whether the action can be accepted.
  const Rule *rule;
  Term breach;
  /// Whether it stands for a rule that only `--strict` applies.
  bool isStrict = false;
};

/// The value of each ghost, in the order of `Monitor::ghosts`.
using History = llvm::SmallVector<Term, 8>;

/// The lot and the account that a monitor follows.
struct Subjects {
  LotKeys lot;
  Term account;
};

struct Observation {
  History after;
  /// That the step does not act on the lot before that is created.
  Term isAdmissible;
  /// For each goal of the step's function, that the step reaches it.
  std::map<const Goal *, Term> breaches;
  /// That it is admissible and breaches no rule, as earlier steps must.
  Term isOrdinary;
};

/// The one reading of the rules that proofs, searches and replays share.
class Monitor {
public:
  /// `goals` must outlive the monitor.
  Monitor(Binding &binding, llvm::ArrayRef<Goal> goals);

  /// The history after the deployment.
  History start(const Step &deployment, Subjects subjects);
  /// The same for a witness, where the lots that a chain holds exist already.
  History resume(const Step &deployment, Subjects subjects);
  Observation observe(const Function &function, const Step &step,
                      const History &before, Subjects subjects);

  Subjects anySubjects() const { return {binder.lot, binder.account}; }
  /// Whether the rules cover only lots that some function has created.
  bool tracksCreation() const { return initial.front().isFalse(); }
  /// The terms from which the next history is computed.
  const History &updatesBy(const Function &function) const {
    return reactions.at(&function).updates;
  }

  Binding &binding;
  Binder &binder;
  const llvm::ArrayRef<Goal> goals;
  /// The symbols of the ghosts that the goals need. `created` is the first.
  History ghosts;

private:
  struct Reaction {
    History updates;
    /// That the step concerns the lot, and that it creates it or starts it
    /// anew.
    Term isHere, creates, renews;
    /// Whether it performs an action of the model, on a lot that it names.
    bool actsOnLot = false;
  };

  Reaction reactionTo(const Function &function);
  Term updateOf(const BoundGhost &bound, const Function &function,
                const Reaction &reaction);
  Rewriter rewriterFor(const Step &step, const History &before,
                       Subjects subjects) const;

  Items creations;
  History initial;
  llvm::DenseMap<const Function *, Reaction> reactions;
};

} // namespace vetsc

#endif // VETSC_LIB_CHECK_MONITOR_H
