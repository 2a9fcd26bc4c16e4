//===- Analysis.cpp - Running the pipeline for check and batch ------------===//

#include "tools/vetsc/Analysis.h"

#include "lib/Triage/Corrections.h"

using namespace llvm;
using namespace vetsc;

AnalysisFlags::AnalysisFlags(Command &command)
    : specs("spec", cl::value_desc("file"),
            cl::desc("Add the models and rules of a spec file"),
            cl::sub(command), cl::cat(flagCategory())),
      links("link", cl::value_desc("caller=callee"),
            cl::desc("Say what a contract, its variable or an address calls"),
            cl::sub(command), cl::cat(flagCategory())),
      strict("strict", cl::desc("Count a missing deadline as a violation"),
             cl::sub(command), cl::cat(flagCategory())),
      depth("depth", cl::value_desc("n"),
            cl::desc("How many transactions to search for a witness"),
            cl::sub(command), cl::cat(flagCategory())),
      timeout("timeout", cl::value_desc("seconds"),
              cl::desc("The time that each phase may take for a contract"),
              cl::sub(command), cl::cat(flagCategory())),
      randomRuns("random-runs", cl::value_desc("n"),
                 cl::desc("Test the verdicts on this many random runs"),
                 cl::sub(command), cl::cat(flagCategory())) {}

PipelineOptions AnalysisFlags::options() const {
  PipelineOptions options{.specs = {specs.begin(), specs.end()},
                          .strict = strict,
                          .randomRuns = randomRuns};
  options.links.assign(links.begin(), links.end());
  if (depth.getNumOccurrences())
    options.depth = depth;
  if (timeout.getNumOccurrences())
    options.timeout = timeout;
  return options;
}

Watchdog AnalysisFlags::watchdog() const {
  constexpr unsigned backstopSeconds = 600;
  return Watchdog(timeout ? timeout : backstopSeconds);
}

static Error runPipeline(mlir::ModuleOp module, const PipelineOptions &options,
                         const Watchdog *watchdog) {
  std::string firstError;
  mlir::ScopedDiagnosticHandler handler(
      module.getContext(), [&](mlir::Diagnostic &diagnostic) {
        if (diagnostic.getSeverity() != mlir::DiagnosticSeverity::Error)
          warn(diagnostic.str());
        else if (firstError.empty())
          firstError = diagnostic.str();
      });
  auto passes = mlir::PassManager::on<mlir::ModuleOp>(module.getContext());
  // The tests verify each stage, through vetsc-opt.
  passes.enableVerifier(false);
  buildPipeline(passes, options);
  if (watchdog)
    watchdog->watch(passes, range_size(module.getOps<evm::ContractOp>()));
  if (failed(passes.run(module)))
    return createStringError(firstError);
  return Error::success();
}

Expected<Analysis> vetsc::analyse(mlir::MLIRContext &context,
                                  const Inputs &inputs,
                                  const PipelineOptions &options,
                                  const Config &config,
                                  const Watchdog *watchdog) {
  if (watchdog)
    watchdog->enter("lifting", inputs.artifacts.size());
  Analysis analysis{liftModule(context, inputs.artifacts)};
  mlir::ModuleOp module = *analysis.module;
  if (Error error = applyCorrections(module, inputs.artifacts, config))
    return error;
  PipelineOptions linking = options;
  linking.others = inputs.others;
  append_range(linking.links, inputs.links);
  if (Error error = runPipeline(module, linking, watchdog))
    return error;
  if (Error error = Report::build(module).moveInto(analysis.report))
    return error;
  analysis.report.warnings = inputs.warnings;
  analysis.report.unreadable = inputs.unreadable;
  for (const Artifact &artifact : inputs.artifacts)
    append_range(analysis.report.changedSources, artifact.changedSources);
  return analysis;
}
