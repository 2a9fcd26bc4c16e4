//===- Flags.h - The command line of vetsc-eval ---------------------------===//

#ifndef VETSC_TOOLS_VETSC_EVAL_FLAGS_H
#define VETSC_TOOLS_VETSC_EVAL_FLAGS_H

#include "lib/Eval/Figures.h"

namespace vetsc::eval {

enum class DetectorKind { Vetsc, Command, OpenAI };
enum class Format { Text, Json, Html };

/// What `vetsc-eval run` was asked for, with the defaults filled in.
struct Request {
  DetectorKind detector;
  std::string vetsc, command, model;
  Suite suite;
  std::vector<const Pair *> pairs;
  PromptSet prompts;
  std::vector<Setting> settings;
  /// `samples.folder` is empty unless the samples are to be kept.
  SampleOptions samples;
  std::unique_ptr<Endpoint> endpoint;
  ReasonJudge judge;
  unsigned runs, timeout;
  /// The least value of some figures.
  std::vector<std::pair<std::string, double>> required;
  Format format;
  std::string output;
};

/// False after a message about bad usage.
bool parseCommandLine(int argc, char **argv);

/// Checks the flags, and reads the files that they name.
llvm::Expected<Request> readRequest(const char *argv0);

} // namespace vetsc::eval

#endif // VETSC_TOOLS_VETSC_EVAL_FLAGS_H
