//===- Trials.h - Putting every question to a detector --------------------===//

#ifndef VETSC_LIB_EVAL_TRIALS_H
#define VETSC_LIB_EVAL_TRIALS_H

#include "lib/Eval/Detector.h"
#include "lib/Eval/Reasons.h"

namespace vetsc::eval {

struct Trial : Question {
  Answer answer;
  /// Judged for the right answers on original cases.
  bool isFaithful = false;

  Verdict expected() const {
    return sample->origin->isFaulty ? Verdict::Yes : Verdict::No;
  }
  bool isRight() const { return answer.verdict == expected(); }
};

/// In each setting, asks about an original `runs` times and about an altered
/// copy once. The runs of one question are adjacent, and in order.
std::vector<Trial> planTrials(llvm::ArrayRef<Sample> samples,
                              llvm::ArrayRef<Setting> settings, unsigned runs);

/// Fills in the answers. `onProgress` is told how many there are so far.
llvm::Error runTrials(llvm::MutableArrayRef<Trial> trials,
                      const Detector &detector, const ReasonJudge &judge,
                      unsigned jobs,
                      llvm::function_ref<void(size_t)> onProgress);

} // namespace vetsc::eval

#endif // VETSC_LIB_EVAL_TRIALS_H
