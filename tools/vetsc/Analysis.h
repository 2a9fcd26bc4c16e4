//===- Analysis.h - Running the pipeline for check and batch --------------===//

#ifndef VETSC_TOOLS_VETSC_ANALYSIS_H
#define VETSC_TOOLS_VETSC_ANALYSIS_H

#include "lib/Report/Report.h"
#include "lib/Triage/Config.h"
#include "passes/Pipeline.h"
#include "tools/vetsc/Command.h"
#include "tools/vetsc/Watchdog.h"

namespace vetsc {

/// `--spec FILE --link CALLER=CALLEE --strict --depth N --timeout S
/// --random-runs N`.
struct AnalysisFlags {
  explicit AnalysisFlags(Command &command);

  PipelineOptions options() const;
  Watchdog watchdog() const;

  llvm::cl::list<std::string> specs;
  llvm::cl::list<std::string> links;
  llvm::cl::opt<bool> strict;
  llvm::cl::opt<unsigned> depth;
  llvm::cl::opt<unsigned> timeout;
  llvm::cl::opt<unsigned> randomRuns;
};

/// A report, and the module that it refers to.
struct Analysis {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  Report report;
};

llvm::Expected<Analysis> analyse(mlir::MLIRContext &context,
                                 const Inputs &inputs,
                                 const PipelineOptions &options,
                                 const Config &config = {},
                                 const Watchdog *watchdog = nullptr);

} // namespace vetsc

#endif // VETSC_TOOLS_VETSC_ANALYSIS_H
