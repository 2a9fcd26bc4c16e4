//===- Workers.h - Jobs in processes of their own, under limits -----------===//

#ifndef VETSC_LIB_BATCH_WORKERS_H
#define VETSC_LIB_BATCH_WORKERS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <sys/types.h>

namespace vetsc {

struct WorkerLimits {
  unsigned seconds = 60;
  unsigned mebibytes = 2048;
};

/// Runs each job in a fork, so that whatever goes wrong costs that job only.
/// The calling process must have no other threads or children.
class Workers {
public:
  enum class Ending { Returned, OutOfTime, OutOfMemory, Crashed };

  struct Result {
    size_t ticket;
    Ending ending;
    /// What the job returned, or for a crash its cause.
    std::string text;
  };

  explicit Workers(WorkerLimits limits) : limits(limits) {}

  llvm::Error start(size_t ticket, llvm::function_ref<std::string()> job);
  size_t running() const { return children.size(); }
  /// Waits until one of the running jobs ends.
  llvm::Expected<Result> wait();

private:
  struct Child {
    size_t ticket;
    int output;
  };

  WorkerLimits limits;
  llvm::DenseMap<pid_t, Child> children;
};

} // namespace vetsc

#endif // VETSC_LIB_BATCH_WORKERS_H
