//===- Pipeline.h - The passes from lifted code to findings ---------------===//

#ifndef VETSC_PASSES_PIPELINE_H
#define VETSC_PASSES_PIPELINE_H

#include "lib/Input/Artifact.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "passes/AttachUI.h"

namespace vetsc {

class Node;

struct PipelineOptions {
  /// Front ends: folders or single files.
  std::vector<std::string> ui;
  /// Spec files that extend the built-in models.
  std::vector<std::string> specs;
  bool strict = false;
  /// Absent ones keep the defaults of `--bmg-check`.
  std::optional<unsigned> depth;
  std::optional<unsigned> timeout;
  unsigned randomRuns = 0;
  RenderedFrontEnds rendered;
  /// Each as CALLER=CALLEE.
  std::vector<std::string> links;
  /// Contracts outside the module that calls may be linked to.
  llvm::ArrayRef<Artifact> others;
  /// The node that supplied the contracts that are named by an address.
  Node *node = nullptr;
};

void registerDialects(mlir::DialectRegistry &registry);

/// Makes every pass, and `--vetsc-pipeline`, available to command lines and
/// textual pipelines.
void registerPasses();

/// A module with a contract for each artifact, in order. Where two share a
/// name, the later gets a suffix.
mlir::OwningOpRef<mlir::ModuleOp>
liftModule(mlir::MLIRContext &context, llvm::ArrayRef<Artifact> artifacts);

/// Adds the passes that take a module of lifted contracts to their BMGs. With
/// `linking`, a contract's BMG takes in the code that it calls.
void buildBMGPipeline(mlir::OpPassManager &module,
                      const PipelineOptions *linking = nullptr);

/// Adds those, then the passes that attach the UI, bind and check.
void buildPipeline(mlir::OpPassManager &module, const PipelineOptions &options);

} // namespace vetsc

#endif // VETSC_PASSES_PIPELINE_H
