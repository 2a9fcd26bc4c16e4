//===- Checker.h - gives each rule of each action its verdict -------------===//

#ifndef VETSC_LIB_CHECK_CHECKER_H
#define VETSC_LIB_CHECK_CHECKER_H

#include "lib/Bind/Binder.h"

namespace vetsc {

struct CheckSettings {
  /// Whether a missing deadline is a violation.
  bool strict = false;
  /// The most transactions in a witness.
  unsigned depth;
  /// The backstop for one contract, in seconds.
  unsigned timeout;
  /// How many random runs test the verdicts of each model.
  unsigned randomRuns = 0;
};

/// What every verdict on `program` takes for granted of its linked contracts.
llvm::SmallVector<llvm::StringRef> assumedCallees(const Program &program);

/// Adds `bmg.verdict` and `bmg.remark` ops to the contract of `binder`.
void checkContract(Binder &binder, const CheckSettings &options);

} // namespace vetsc

#endif // VETSC_LIB_CHECK_CHECKER_H
