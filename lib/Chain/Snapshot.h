//===- Snapshot.h - The live state that witnesses start from --------------===//

#ifndef VETSC_LIB_CHAIN_SNAPSHOT_H
#define VETSC_LIB_CHAIN_SNAPSHOT_H

#include "lib/Chain/Node.h"
#include "lib/Dialect/EVM/EVMOps.h"

namespace vetsc {

/// Reads the variables that the transitions of `contract` use, at the keys that
/// are likely to matter, and attaches them as its `bmg::LiveState`.
llvm::Error readLiveState(evm::ContractOp contract, const Address &address,
                          Node &node);

/// A search takes the slots that were not read to be zero. This reads those
/// that each witness loads, and makes the verdict `unknown` if one is not.
llvm::Error confirmWitnesses(evm::ContractOp contract, const Address &address,
                             Node &node);

} // namespace vetsc

#endif // VETSC_LIB_CHAIN_SNAPSHOT_H
