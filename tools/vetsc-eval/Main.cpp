//===- Main.cpp - Measures whether a detector can be trusted --------------===//

#include "lib/Input/Text.h"
#include "lib/Report/Escape.h"
#include "lib/Report/Output.h"
#include "tools/vetsc-eval/Flags.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

/// The detector, and its name in the report. A command may hold a key.
static std::pair<Detector, std::string> makeDetector(const Request &request) {
  switch (request.detector) {
  case DetectorKind::Vetsc:
    return {makeVetscDetector(request.vetsc, request.timeout), "vetsc"};
  case DetectorKind::Command:
    return {
        makeCommandDetector(request.command, request.suite, request.timeout),
        "command"};
  case DetectorKind::OpenAI:
    return {makeChatDetector(*request.endpoint, request.model, request.suite),
            request.model};
  }
  llvm_unreachable("unknown detector");
}

static std::vector<std::string> listNotes(const Request &request,
                                          const Samples &samples) {
  std::vector<std::string> notes = samples.dropped;
  if (!request.suite.isSolidity())
    notes.emplace_back(
        "the built-in augmentations are for Solidity, so only the "
        "variants in the manifest ran");
  if (!request.judge.endpoint)
    notes.emplace_back("only ROUGE-1 judged the reasons; --embedding-model and "
                       "--judge-model add the other two votes");
  return notes;
}

static Expected<Figures> evaluate(const Request &request) {
  Expected<Samples> samples =
      prepareSamples(request.suite, request.pairs, request.samples);
  if (!samples)
    return samples.takeError();
  auto [detector, name] = makeDetector(request);
  std::vector<Trial> trials =
      planTrials(samples->all, request.settings, request.runs);
  auto showProgress = [&](size_t done) {
    if (errs().is_displayed())
      errs() << formatv("\r{0} of {1} answers{2}", done, trials.size(),
                        done == trials.size() ? "\n" : "");
  };
  if (Error error = runTrials(trials, detector, request.judge,
                              request.samples.jobs, showProgress))
    return error;

  const std::string &labels = request.suite.labels;
  Figures figures = {{"version", 1},
                     {"detector", name},
                     {"pairs", request.pairs.size()},
                     {"labels", labels.empty() ? "not stated" : labels},
                     {"runs", request.runs},
                     {"seed", request.samples.seed},
                     {"notes", listNotes(request, *samples)}};
  figures.update(computeFigures(trials));
  return figures;
}

static void writeReport(raw_ostream &os, const Figures &figures,
                        Format format) {
  switch (format) {
  case Format::Text:
    return writeText(os, figures);
  case Format::Html:
    return writeHtml(os, figures);
  case Format::Json:
    os << figures.dump(2, ' ', /*ensure_ascii=*/false,
                       Figures::error_handler_t::replace)
       << '\n';
  }
}

static bool meetsRequirements(const Request &request, const Figures &figures) {
  bool meets = true;
  for (const auto &[name, least] : request.required) {
    const Figures &figure = figures[name];
    if (figure.is_number() && figure >= least)
      continue;
    WithColor::error() << name << " is "
                       << (figure.is_null() ? "not measured" : figure.dump())
                       << ", but must be at least " << Figures(least).dump()
                       << '\n';
    meets = false;
  }
  return meets;
}

/// Returns whether the figures are as required.
static Expected<bool> run(const char *argv0) {
  Expected<Request> request = readRequest(argv0);
  if (!request)
    return request.takeError();

  SmallString<128> folder(request->samples.folder);
  bool isTemporary = folder.empty();
  if (isTemporary)
    if (std::error_code error =
            sys::fs::createUniqueDirectory("vetsc-eval", folder))
      return fileError("the temporary folder", error);
  scope_exit cleanUp([&] {
    if (isTemporary)
      sys::fs::remove_directories(folder);
  });
  sys::fs::make_absolute(folder);
  request->samples.folder = folder.str();

  Expected<Figures> figures = evaluate(*request);
  if (!figures)
    return figures.takeError();
  if (Error error = writeFile(request->output, [&](raw_ostream &os) {
        writeReport(os, *figures, request->format);
      }))
    return error;
  return meetsRequirements(*request, *figures);
}

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  if (!parseCommandLine(argc, argv))
    return 2;
  Expected<bool> isMet = run(argv[0]);
  if (isMet)
    return *isMet ? 0 : 1;
  WithColor::error() << printable(toString(isMet.takeError())) << '\n';
  return 2;
}
