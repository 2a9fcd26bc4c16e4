//===- FrontEndTargets.h - Contracts, as a front end sees them ------------===//

#ifndef VETSC_PASSES_FRONTENDTARGETS_H
#define VETSC_PASSES_FRONTENDTARGETS_H

#include "lib/Dialect/BMG/BMGOps.h"
#include "lib/Dialect/BMG/Parameters.h"
#include "lib/EVM/Abi.h"
#include "mlir/IR/BuiltinOps.h"
#include "ui-extract/Extract.h"

namespace vetsc {

/// The entry points of each contract in a module that has been sliced.
std::vector<extract::Target> frontEndTargets(mlir::ModuleOp module);

} // namespace vetsc

#endif // VETSC_PASSES_FRONTENDTARGETS_H
