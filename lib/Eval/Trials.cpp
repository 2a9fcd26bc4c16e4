//===- Trials.cpp - Putting every question to a detector ------------------===//

#include "lib/Eval/Trials.h"

#include "lib/Eval/Process.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

std::vector<Trial> eval::planTrials(ArrayRef<Sample> samples,
                                    ArrayRef<Setting> settings, unsigned runs) {
  std::vector<Trial> trials;
  for (const Setting &setting : settings)
    for (const Sample &sample : samples)
      for (unsigned run = 0; run < (sample.isOriginal() ? runs : 1); ++run)
        trials.push_back({{&sample, &setting, run}});
  return trials;
}

Error eval::runTrials(MutableArrayRef<Trial> trials, const Detector &detector,
                      const ReasonJudge &judge, unsigned jobs,
                      function_ref<void(size_t)> onProgress) {
  std::mutex mutex;
  size_t done = 0;
  return forEachIndex(trials.size(), jobs, [&](size_t index) -> Error {
    Trial &trial = trials[index];
    if (Error error = detector(trial).moveInto(trial.answer))
      return error;
    if (trial.sample->isOriginal() && trial.isRight())
      if (Error error =
              judge
                  .isFaithful(trial.answer.reason, trial.sample->origin->reason)
                  .moveInto(trial.isFaithful))
        return error;
    std::lock_guard lock(mutex);
    onProgress(++done);
    return Error::success();
  });
}
