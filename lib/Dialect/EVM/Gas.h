//===- Gas.h - What a callee can do with the gas that it gets -------------===//

#ifndef VETSC_LIB_DIALECT_EVM_GAS_H
#define VETSC_LIB_DIALECT_EVM_GAS_H

#include "mlir/IR/Value.h"

namespace vetsc::evm {

/// Whether a callee gets no more than the 2,300 gas that come with ether. With
/// those, it cannot write to storage (EIP-2200).
bool isStipend(mlir::Value gas);

} // namespace vetsc::evm

#endif // VETSC_LIB_DIALECT_EVM_GAS_H
