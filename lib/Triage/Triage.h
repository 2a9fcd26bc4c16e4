//===- Triage.h - Deciding which findings fail a run ----------------------===//

#ifndef VETSC_LIB_TRIAGE_TRIAGE_H
#define VETSC_LIB_TRIAGE_TRIAGE_H

#include "lib/Report/Report.h"
#include "lib/Triage/Config.h"
#include "lib/Triage/ExitStatus.h"
#include "llvm/ADT/StringSet.h"

namespace vetsc {

/// The fingerprints of the violations in a JSON report.
llvm::Expected<llvm::StringSet<>> readBaseline(llvm::StringRef path);

/// Removes the verdicts of disabled rules, and suppresses the violations that
/// are waived or in `baseline`. Warns of each setting that had no effect.
void triage(Report &report, const Config &config,
            const llvm::StringSet<> &baseline);

/// `--fail-on`.
struct FailPolicy {
  /// The least severity of a finding that fails the run.
  Severity severity = Severity::Low;
  bool unknown = false;
  bool unrecognised = false;

  static llvm::Expected<FailPolicy> parse(llvm::ArrayRef<std::string> words);

  ExitStatus judge(const Report &report) const;
};

} // namespace vetsc

#endif // VETSC_LIB_TRIAGE_TRIAGE_H
