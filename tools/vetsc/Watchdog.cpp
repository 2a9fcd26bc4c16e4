//===- Watchdog.cpp - Ending a phase that outlasts --timeout --------------===//

#include "tools/vetsc/Watchdog.h"

#include "lib/Triage/ExitStatus.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"

#include <atomic>
#include <csignal>
#include <unistd.h>

using namespace llvm;
using namespace vetsc;

/// The checker notices its own limit a little late.
constexpr uint64_t checkerGraceSeconds = 10;

static std::atomic<const char *> currentPhase;

static void expire(int) {
  for (StringRef part : {"error: out of time in ", currentPhase.load(),
                         ", so nothing is reported; raise --timeout\n"})
    std::ignore = write(STDERR_FILENO, part.data(), part.size());
  _exit(int(ExitStatus::Incomplete));
}

static void arm(const char *phase, uint64_t seconds) {
  currentPhase = phase;
  signal(SIGALRM, expire);
  alarm(std::min<uint64_t>(seconds, INT_MAX));
}

namespace {
struct PassWatch : mlir::PassInstrumentation {
  explicit PassWatch(uint64_t seconds) : seconds(seconds) {}

  void runBeforePass(mlir::Pass *pass, mlir::Operation *) override {
    // A pass without a name only runs others.
    if (StringRef name = pass->getArgument(); !name.empty())
      arm(name.data(),
          seconds + (name == "bmg-check" ? checkerGraceSeconds : 0));
  }

  uint64_t seconds;
};
} // namespace

Watchdog::~Watchdog() { alarm(0); }

void Watchdog::enter(const char *phase, size_t contracts) const {
  arm(phase, secondsPerContract * contracts);
}

void Watchdog::watch(mlir::PassManager &passes, size_t contracts) const {
  passes.addInstrumentation(
      std::make_unique<PassWatch>(secondsPerContract * contracts));
}
