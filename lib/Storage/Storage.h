//===- Storage.h - Recovers a contract's variables from its slots ---------===//

#ifndef VETSC_LIB_STORAGE_STORAGE_H
#define VETSC_LIB_STORAGE_STORAGE_H

#include "lib/Dialect/EVM/EVMOps.h"

namespace vetsc {

/// Declares a `bmg.var` for each field of the contract's state, and makes its
/// entry points load and store those in place of slots.
void recoverStorage(evm::ContractOp contract);

} // namespace vetsc

#endif // VETSC_LIB_STORAGE_STORAGE_H
