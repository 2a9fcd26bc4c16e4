//===- EVMOps.td - All operations of the evm dialect ----------------------===//

#ifndef VETSC_DIALECT_EVM_EVMOPS_TD
#define VETSC_DIALECT_EVM_EVMOPS_TD

include "lib/Dialect/EVM/ArithmeticOps.td"
include "lib/Dialect/EVM/EffectOps.td"
include "lib/Dialect/EVM/RecoveredOps.td"
include "lib/Dialect/EVM/StructureOps.td"

#endif // VETSC_DIALECT_EVM_EVMOPS_TD
