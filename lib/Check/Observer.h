//===- Observer.h - gives a rule's terms their values in one step ---------===//

#ifndef VETSC_LIB_CHECK_OBSERVER_H
#define VETSC_LIB_CHECK_OBSERVER_H

#include "lib/Bind/Binder.h"
#include "lib/Solver/Rewriter.h"

namespace vetsc {

/// Rewrites terms over the shapes' state and inputs, and over observables, to
/// terms of `step`. Both arguments must outlive the result.
Rewriter observe(Binder &binder, const Step &step);

/// The effects of `step` that the effect at `site` stands for.
llvm::SmallVector<const Effect *> occurrences(const Step &step,
                                              const Site &site);

} // namespace vetsc

#endif // VETSC_LIB_CHECK_OBSERVER_H
