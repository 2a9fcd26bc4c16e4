//===- Rehearsal.h - runs transactions on the real code, under a monitor --===//

#ifndef VETSC_LIB_CHECK_REHEARSAL_H
#define VETSC_LIB_CHECK_REHEARSAL_H

#include "lib/Check/RealStep.h"
#include "lib/Check/Script.h"

namespace vetsc {

/// Runs scenes on the concrete EVM, and keeps the witness that they make.
class Rehearsal {
public:
  Rehearsal(Binder &binder, const Script &script);
  Rehearsal(const Rehearsal &) = delete;

  /// Hands out the tokens that `scene` needs, and runs it. A transaction that
  /// fails, or that the BMG does not explain, leaves no trace.
  bool play(const Scene &scene);

  /// Whether the last step reaches `goal`, and all earlier ones were ordinary.
  bool reaches(Monitor &monitor, const Goal &goal, Subjects subjects) const;
  /// The keys by which the last step names a lot.
  llvm::SmallVector<LotKeys, 1> lastLots(Binding &binding) const;

  /// The steps so far, with their stories and the effects of the last.
  Witness finish() const;

  struct Played {
    const Scene *scene;
    RealRun run;
    Step step;
    /// Its place among all the witness's transactions.
    size_t index;
  };
  const std::deque<Played> &played() const { return plays; }
  /// The scenes that succeeded in a way that the BMG does not explain.
  llvm::ArrayRef<Played> unexplained() const { return misread; }

private:
  /// The steps as if they were one, unless one of them fails.
  std::optional<ReplayedStep> runAll(llvm::ArrayRef<WitnessStep> parts);
  std::optional<WitnessStep> askHolding() const;
  void provide(const Holding &holding, const WitnessStep &next);

  Binder &binder;
  const Script &script;
  const Bytes creationCode;
  const bool isProxy;
  /// What the first step after the deployment has to install.
  std::map<std::string, Bytes> pendingCode;
  KnownStrings strings;
  llvm::DenseSet<uint32_t> watched;
  llvm::DenseMap<uint32_t, Word> results;
  std::optional<uint32_t> awaited;
  std::function<void(unsigned, uint32_t, Opcode, llvm::ArrayRef<Word>)> onStep;
  Replayer replayer;
  std::vector<WitnessStep> steps;
  std::deque<Played> plays;
  std::vector<Played> misread;
};

/// Claims what a step did to ether and storage, so that a replay checks it.
void claimEffects(WitnessStep &step, const RealRun &run, const Script &script);

/// A witness, if `script` or the same in other blocks really reaches `goal`.
std::optional<Witness> confirm(Monitor &monitor, const Goal &goal,
                               Script script);

} // namespace vetsc

#endif // VETSC_LIB_CHECK_REHEARSAL_H
