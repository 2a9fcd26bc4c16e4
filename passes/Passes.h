//===- Passes.h - Declarations of the passes ------------------------------===//

#ifndef VETSC_PASSES_PASSES_H
#define VETSC_PASSES_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace vetsc {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "passes/Passes.h.inc"

} // namespace vetsc

#endif // VETSC_PASSES_PASSES_H
