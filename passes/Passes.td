//===- Passes.td - The passes, in pipeline order -----------*- tablegen -*-===//

#ifndef VETSC_PASSES_PASSES_TD
#define VETSC_PASSES_PASSES_TD

include "mlir/Pass/PassBase.td"

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Storage and slicing
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// The front end
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Binding and checking
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Reporting
//===----------------------------------------------------------------------===//

def ReportFindings : Pass<"bmg-report", "::mlir::ModuleOp"> {
  let summary = "Emit the findings as diagnostics";
  let description = [{
    Emits an error for each violated rule, with notes for the widgets that lead
    to it, the roles that it uses and its witness; a warning for each part that
    was not analysed; and a remark for each rule that is undecided. The wording
    is that of `vetsc check`. The IR is unchanged, and a finding does not fail
    the pass.
  }];
}

#endif // VETSC_PASSES_PASSES_TD
