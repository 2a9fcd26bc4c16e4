//===- Detector.h - Whatever is asked whether a sample has a fault --------===//

#ifndef VETSC_LIB_EVAL_DETECTOR_H
#define VETSC_LIB_EVAL_DETECTOR_H

#include "lib/Eval/Answer.h"
#include "lib/Eval/Prompts.h"
#include "lib/Eval/Samples.h"

namespace vetsc::eval {

/// How a language model is asked. Other detectors have one, empty, setting.
struct Setting {
  const Prompt *prompt = nullptr;
  std::optional<double> temperature;
};

struct Question {
  const Sample *sample;
  const Setting *setting;
  /// Counts the repetitions of one question, from zero.
  unsigned run;
};

/// Is called from several threads. An error ends the evaluation, so it is for
/// faults of the set-up: a detector that fails on a sample has not answered.
using Detector = std::function<llvm::Expected<Answer>(const Question &)>;

/// Runs `vetsc check`, where `program` is the path of vetsc.
Detector makeVetscDetector(std::string program, unsigned timeout);

/// Runs a shell command, and reads its output as free text.
Detector makeCommandDetector(std::string command, const Suite &suite,
                             unsigned timeout);

Detector makeChatDetector(Endpoint &endpoint, std::string model,
                          const Suite &suite);

} // namespace vetsc::eval

#endif // VETSC_LIB_EVAL_DETECTOR_H
