//===- Batch.h - Vetting a list of contracts on all cores -----------------===//

#ifndef VETSC_LIB_BATCH_BATCH_H
#define VETSC_LIB_BATCH_BATCH_H

#include "lib/Batch/Workers.h"
#include "lib/Input/Project.h"
#include "lib/Triage/ExitStatus.h"

namespace vetsc {

struct BatchOptions {
  /// Where the answers go; "-" is standard output.
  std::string output = "-";
  bool resume = false;
  std::string rpcUrl;
  unsigned workers = 1;
  WorkerLimits limits;
};

/// Writes a JSON report on one line, and gives the status of `vetsc check`. It
/// runs in a process of its own.
using Vetter = llvm::function_ref<llvm::Expected<ExitStatus>(
    const Inputs &, llvm::raw_ostream &)>;

/// Answers each line of `text` with a line, in order. The status is Violation
/// if any line has one, else Incomplete unless every line is clean.
llvm::Expected<ExitStatus> runBatch(llvm::StringRef text,
                                    const BatchOptions &options, Vetter vet);

} // namespace vetsc

#endif // VETSC_LIB_BATCH_BATCH_H
