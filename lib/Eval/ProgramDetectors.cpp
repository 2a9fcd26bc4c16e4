//===- ProgramDetectors.cpp - vetsc, or any command, as a detector --------===//

#include "lib/Eval/Detector.h"
#include "lib/Eval/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

static Answer giveUp(const Twine &why) {
  return {Verdict::NotAnswered, why.str()};
}

/// The worst verdict that any function has on `rule` decides. A rule that vetsc
/// did not get to check is no answer, as little as one that it left unknown.
static Answer readReport(Json report, StringRef rule) {
  constexpr std::pair<StringLiteral, Verdict> worstFirst[] = {
      {"violated", Verdict::Yes},
      {"unknown", Verdict::NotAnswered},
      {"holds", Verdict::No},
      {"n/a", Verdict::No}};
  for (auto [outcome, answer] : worstFirst)
    for (Json contract : report["contracts"].elements())
      for (Json function : contract["functions"].elements())
        for (Json verdict : function["verdicts"].elements())
          if (verdict["rule"].string() == rule &&
              verdict["verdict"].string() == outcome)
            return {answer,
                    (function["signature"].string().split('(').first + ": " +
                     verdict.firstOf({"reason", "message"}).string())
                        .str()};
  return giveUp("no function was checked against this rule");
}

Detector eval::makeVetscDetector(std::string program, unsigned timeout) {
  return [=](const Question &question) -> Expected<Answer> {
    // The number of threads must make no difference, so the runs vary it.
    Invocation invocation{{program, "check", "--format=json",
                           "--threads=" + utostr(1 + question.run % 4)}};
    append_range(invocation.words, question.sample->artifacts);
    invocation.folder = question.sample->folder;
    invocation.timeout = timeout;
    Expected<ProcessResult> result = runProcess(invocation);
    if (!result)
      return result.takeError();

    JsonDocument report = JsonDocument::parseIfValid(result->output);
    if (!report.root())
      return giveUp(result->timedOut()
                        ? "timed out"
                        : StringRef(result->errors).split('\n').first);
    Answer answer = readReport(report.root(), question.sample->pair->rule.id);
    answer.fingerprint = xxh3_64bits(result->output);
    return answer;
  };
}

Detector eval::makeCommandDetector(std::string command, const Suite &suite,
                                   unsigned timeout) {
  return [=, &suite](const Question &question) -> Expected<Answer> {
    const Sample &sample = *question.sample;
    const Rule &rule = sample.pair->rule;
    // A suite's text goes through the environment, where it cannot become code.
    Invocation invocation{{"sh", "-c", command},
                          {"VETSC_EVAL_FILE=" + sample.path(),
                           "VETSC_EVAL_LANGUAGE=" + suite.language,
                           "VETSC_EVAL_RULE=" + rule.id,
                           "VETSC_EVAL_FAULT=" + rule.fault,
                           "VETSC_EVAL_DEFINITION=" + rule.definition,
                           "VETSC_EVAL_ARTIFACTS=" + sample.folder + "/build"}};
    invocation.input = sample.path();
    invocation.timeout = timeout;
    Expected<ProcessResult> result = runProcess(invocation);
    if (!result)
      return result.takeError();
    return result->timedOut() ? giveUp("timed out")
                              : Answer::parse(result->output);
  };
}
