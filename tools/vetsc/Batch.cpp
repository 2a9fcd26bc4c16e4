//===- Batch.cpp - vetsc batch --------------------------------------------===//

#include "lib/Batch/Batch.h"

#include "lib/Input/Text.h"
#include "lib/Report/Writers.h"
#include "lib/Spec/Spec.h"
#include "lib/Triage/Triage.h"
#include "tools/vetsc/Analysis.h"

using namespace llvm;
using namespace vetsc;

/// A list may hold the code of a million contracts.
constexpr uint64_t maxListSize = uint64_t(64) << 30;

static Expected<ExitStatus> run();

static Command command("batch", "Vet many contracts: JSON lines in and out", R"(
  ls codes/*.hex | vetsc batch > results.jsonl
  vetsc batch list.jsonl -o results.jsonl --resume
  parallel --pipe -N 500 -k vetsc batch --threads 1 < list.jsonl

  A line is {"id": "a", "code": "0x6080..."}, or has a "path" or an "address".
)",
                       run);

static cl::opt<std::string> input(cl::Positional, cl::desc("[list file]"),
                                  cl::init("-"), cl::sub(command),
                                  cl::cat(flagCategory()));
static AnalysisFlags analysisFlags(command);
static OutputFlag output(command);
static ThreadsFlag threads(command);
static cl::opt<bool> resume("resume",
                            cl::desc("Go on from where a killed run stopped"),
                            cl::sub(command), cl::cat(flagCategory()));
static cl::opt<std::string>
    rpcUrl("rpc", cl::value_desc("url"),
           cl::desc("The node to ask for the code at an address"),
           cl::sub(command), cl::cat(flagCategory()));
static cl::opt<unsigned>
    timeLimit("time-limit", cl::value_desc("seconds"),
              cl::init(WorkerLimits().seconds),
              cl::desc("When to end the process of a line (default: 60)"),
              cl::sub(command), cl::cat(flagCategory()));
static cl::opt<unsigned>
    memoryLimit("memory-limit", cl::value_desc("MiB"),
                cl::init(WorkerLimits().mebibytes),
                cl::desc("The memory for each line (default: 2048)"),
                cl::sub(command), cl::cat(flagCategory()));

static Expected<ExitStatus> run() {
  if (!timeLimit || !memoryLimit)
    return createStringError(
        "--time-limit and --memory-limit must be positive");
  if (Error error = Spec::load(analysisFlags.specs).takeError())
    return error;
  auto list = readText(input, maxListSize);
  if (!list)
    return list.takeError();

  // What is loaded before the fork is loaded once.
  Session session(/*threads=*/1);
  Spec::builtin();
  PipelineOptions options = analysisFlags.options();
  // A checker that stops itself keeps the verdicts that it has.
  if (!options.timeout)
    options.timeout = (timeLimit + 1) / 2;

  auto vet = [&](const Inputs &inputs,
                 raw_ostream &os) -> Expected<ExitStatus> {
    options.ui = inputs.folders;
    Expected<Analysis> analysis = analyse(session.context(), inputs, options);
    if (!analysis)
      return analysis.takeError();
    writeJson(os, analysis->report, /*oneLine=*/true);
    return FailPolicy().judge(analysis->report);
  };
  return runBatch(
      (*list)->getBuffer(),
      {output.path, resume, rpcUrl, threads.count(), {timeLimit, memoryLimit}},
      vet);
}
