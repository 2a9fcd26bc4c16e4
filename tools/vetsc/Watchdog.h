//===- Watchdog.h - Ending a phase that outlasts --timeout ----------------===//

#ifndef VETSC_TOOLS_VETSC_WATCHDOG_H
#define VETSC_TOOLS_VETSC_WATCHDOG_H

#include "mlir/Pass/PassManager.h"

namespace vetsc {

/// The checker stops itself, and keeps the verdicts that it has. The other
/// phases have no partial result, so one that overruns ends the process with
/// the status Incomplete. There is one at a time, as it uses the process's
/// alarm.
class Watchdog {
public:
  explicit Watchdog(unsigned secondsPerContract)
      : secondsPerContract(secondsPerContract) {}
  Watchdog(const Watchdog &) = delete;
  ~Watchdog();

  /// Starts the clock afresh. `phase` must be a literal.
  void enter(const char *phase, size_t contracts = 1) const;
  /// Makes each of `passes` a phase.
  void watch(mlir::PassManager &passes, size_t contracts) const;

private:
  unsigned secondsPerContract;
};

} // namespace vetsc

#endif // VETSC_TOOLS_VETSC_WATCHDOG_H
