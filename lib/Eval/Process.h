//===- Process.h - Running programs, and tasks side by side ---------------===//

#ifndef VETSC_LIB_EVAL_PROCESS_H
#define VETSC_LIB_EVAL_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace vetsc::eval {

struct Invocation {
  /// The program, found on PATH, and its arguments.
  std::vector<std::string> words;
  /// Settings of the form NAME=VALUE.
  std::vector<std::string> environment;
  std::string folder = ".";
  /// The file that is its standard input.
  std::string input;
  /// In seconds; zero is no limit.
  unsigned timeout = 0;
};

struct ProcessResult {
  /// Negative after a crash.
  int status = 0;
  std::string output, errors;

  bool timedOut() const { return status == 124 || status == 137; }
};

/// It is an error if the program cannot be started. It does not inherit the
/// endpoint's key.
llvm::Expected<ProcessResult> runProcess(const Invocation &invocation);

/// Runs `task` for each index below `count`, on `jobs` threads. After a task
/// fails no more are begun, and its error is returned.
llvm::Error forEachIndex(size_t count, unsigned jobs,
                         llvm::function_ref<llvm::Error(size_t)> task);

} // namespace vetsc::eval

#endif // VETSC_LIB_EVAL_PROCESS_H
