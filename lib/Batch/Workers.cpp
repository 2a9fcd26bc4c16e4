//===- Workers.cpp - Jobs in processes of their own, under limits ---------===//

#include "lib/Batch/Workers.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace vetsc;

/// Z3 exits with this status when it runs out of memory, so we do too.
constexpr int outOfMemoryStatus = 101;

static Error systemError(StringRef what) {
  return createStringError("cannot " + what + ": " + sys::StrError());
}

[[noreturn]] static void runChild(int output, WorkerLimits limits,
                                  function_ref<std::string()> job) {
  // Symbolising a stack trace takes longer than most jobs.
  sys::unregisterHandlers();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  rlim_t bytes = rlim_t(limits.mebibytes) << 20;
  rlimit memory{bytes, bytes}, noCore{0, 0};
  setrlimit(RLIMIT_DATA, &memory);
  setrlimit(RLIMIT_CORE, &noCore);
  remove_bad_alloc_error_handler();
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(outOfMemoryStatus); });
  std::set_new_handler([] { _exit(outOfMemoryStatus); });
  alarm(limits.seconds);

  // An exception must not unwind into the parent's frames.
  auto run = [&]() noexcept { return job(); };
  raw_fd_ostream(output, /*shouldClose=*/true) << run();
  _exit(0);
}

Error Workers::start(size_t ticket, function_ref<std::string()> job) {
  int output = memfd_create("result", MFD_CLOEXEC);
  if (output < 0)
    return systemError("make room for a result");
  pid_t pid = fork();
  if (pid < 0) {
    close(output);
    return systemError("start a process");
  }
  if (pid == 0)
    runChild(output, limits, job);
  children[pid] = {ticket, output};
  return Error::success();
}

Expected<Workers::Result> Workers::wait() {
  int status = 0;
  pid_t pid = sys::RetryAfterSignal(-1, waitpid, -1, &status, 0);
  if (!children.contains(pid))
    return systemError("wait for a process");
  Child child = children.at(pid);
  children.erase(pid);
  scope_exit closeOutput([&] { close(child.output); });

  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
    return Result{child.ticket, Ending::OutOfTime};
  if (WIFSIGNALED(status))
    return Result{child.ticket, Ending::Crashed,
                  StringRef(strsignal(WTERMSIG(status))).lower()};
  if (WEXITSTATUS(status) == outOfMemoryStatus)
    return Result{child.ticket, Ending::OutOfMemory};
  if (WEXITSTATUS(status) != 0)
    return Result{child.ticket, Ending::Crashed,
                  "exit status " + std::to_string(WEXITSTATUS(status))};

  auto text = MemoryBuffer::getOpenFile(child.output, "result", -1);
  if (!text)
    return errorCodeToError(text.getError());
  return Result{child.ticket, Ending::Returned, (*text)->getBuffer().str()};
}
