//===- Recovery.h - Turns memory and calldata into values -----------------===//

#ifndef VETSC_LIB_MEMORY_RECOVERY_H
#define VETSC_LIB_MEMORY_RECOVERY_H

#include "lib/Dialect/EVM/EVMOps.h"

namespace vetsc::memory {

/// Recovers memory in each function and helper of `contract`, in parallel, and
/// gives the entry points their `arguments`. See docs/memory.md.
void recoverMemory(evm::ContractOp contract);

/// Folds constants through `body`, and removes the values, block arguments and
/// blocks that this leaves with no effect.
void simplify(mlir::Region &body);

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_RECOVERY_H
