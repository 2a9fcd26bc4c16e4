//===- Observer.h - gives a rule's terms their values in one step ---------===//

#ifndef VETSC_LIB_CHECK_OBSERVER_H
#define VETSC_LIB_CHECK_OBSERVER_H

#include "lib/Bind/Binder.h"
#include "lib/Solver/Rewriter.h"

namespace vetsc {

/// Rewrites terms over the shapes' state and inputs, and over observables, to
/// terms of `step`. Both arguments must outlive the result.
Rewriter observe(Binder &binder, const Step &step);

/// The keys that the access at `site` has at `position` in `step`, each with
/// the condition under which it counts. Outside a loop the key counts even if
/// the access does not happen.
llvm::SmallVector<std::pair<Term, Term>>
keysAt(const Step &step, const Site &site, unsigned position);

} // namespace vetsc

#endif // VETSC_LIB_CHECK_OBSERVER_H
