//===- RandomRuns.h - tests verdicts on the concrete EVM ------------------===//
//
// What the runs show rests on no solver and no invariant, so a rule that they
// break although it was proved shows a fault in vetsc.
//
//===----------------------------------------------------------------------===//

#ifndef VETSC_LIB_CHECK_RANDOMRUNS_H
#define VETSC_LIB_CHECK_RANDOMRUNS_H

#include "lib/Check/Monitor.h"
#include "lib/Check/Script.h"

namespace vetsc {

struct RandomRuns {
  /// For each goal that some run reached, a short such run.
  std::map<const Goal *, Witness> witnesses;
  /// The transactions that succeeded.
  unsigned numTransactions = 0;
  /// Those that succeeded on the EVM but ran otherwise on the BMG, and so were
  /// left out: a loop went past its bound, or the BMG is wrong.
  llvm::SetVector<const Function *> unexplained;
};

/// Makes `count` runs, each from a deployment on, and watches them for every
/// goal of `monitor`. A run often goes on from one that did something new, or
/// from a start of one of `openings`.
RandomRuns runAtRandom(Monitor &monitor, unsigned count,
                       llvm::ArrayRef<Script> openings,
                       llvm::function_ref<bool()> isOutOfTime);

} // namespace vetsc

#endif // VETSC_LIB_CHECK_RANDOMRUNS_H
