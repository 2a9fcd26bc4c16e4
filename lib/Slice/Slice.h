//===- Slice.h - Reduces a contract to its business model graph -----------===//

#ifndef VETSC_LIB_SLICE_SLICE_H
#define VETSC_LIB_SLICE_SLICE_H

#include "lib/Dialect/EVM/EVMOps.h"

namespace vetsc {

/// Replaces each `evm.func` by a `bmg.transition`, and removes the helpers.
void sliceContract(evm::ContractOp contract);

} // namespace vetsc

#endif // VETSC_LIB_SLICE_SLICE_H
