//===- ReportFindings.cpp - Emits the findings as diagnostics -------------===//

#include "lib/Report/Writers.h"
#include "passes/Passes.h"

namespace vetsc {
#define GEN_PASS_DEF_REPORTFINDINGS
#include "passes/Passes.h.inc"
} // namespace vetsc

using namespace vetsc;

namespace {
struct ReportFindingsPass : impl::ReportFindingsBase<ReportFindingsPass> {
  void runOnOperation() override {
    llvm::Expected<Report> report = Report::build(getOperation());
    if (!report) {
      emitError(getOperation().getLoc(), llvm::toString(report.takeError()));
      return signalPassFailure();
    }
    emitDiagnostics(*report);
    markAllAnalysesPreserved();
  }
};
} // namespace
