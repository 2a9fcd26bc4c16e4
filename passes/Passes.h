//===- Passes.h - Declarations of the passes ------------------------------===//

#ifndef VETSC_PASSES_PASSES_H
#define VETSC_PASSES_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace vetsc {

struct Artifact;
class Node;

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "passes/Passes.h.inc"

/// These run before and after the check of contracts that `node` supplied.
std::unique_ptr<mlir::Pass> createReadLiveState(Node &node);
std::unique_ptr<mlir::Pass> createConfirmWitnesses(Node &node);

/// `others` are contracts outside the module, and must outlive the pass.
std::unique_ptr<mlir::Pass> createLinkCode(llvm::ArrayRef<std::string> links,
                                           llvm::ArrayRef<Artifact> others);
std::unique_ptr<mlir::Pass> createLinkCalls(llvm::ArrayRef<std::string> links,
                                            llvm::ArrayRef<Artifact> others);

} // namespace vetsc

#endif // VETSC_PASSES_PASSES_H
