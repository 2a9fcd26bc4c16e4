//===- ExitStatus.h - How a run ends --------------------------------------===//

#ifndef VETSC_LIB_TRIAGE_EXITSTATUS_H
#define VETSC_LIB_TRIAGE_EXITSTATUS_H

namespace vetsc {

enum class ExitStatus {
  /// Analysed, and no violation.
  Clean = 0,
  Violation = 1,
  /// Bad usage, or input that cannot be read.
  BadInput = 2,
  /// No violation, but part was not analysed.
  Incomplete = 3,
};

} // namespace vetsc

#endif // VETSC_LIB_TRIAGE_EXITSTATUS_H
