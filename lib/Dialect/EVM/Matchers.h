//===- Matchers.h - Shapes of arithmetic that several passes look for -----===//

#ifndef VETSC_LIB_DIALECT_EVM_MATCHERS_H
#define VETSC_LIB_DIALECT_EVM_MATCHERS_H

#include "lib/Dialect/EVM/EVMOps.h"

namespace vetsc::evm {

/// The n of 2 * n, as in the length that a stored string's head holds; or null.
inline mlir::Value getHalf(mlir::Value value) {
  if (auto sum = value.getDefiningOp<AddOp>())
    return sum.getLhs() == sum.getRhs() ? sum.getLhs() : mlir::Value();
  auto shift = value.getDefiningOp<ShlOp>();
  const Word *amount = shift ? getConstant(shift.getAmount()) : nullptr;
  return amount && *amount == 1 ? shift.getInput() : mlir::Value();
}

} // namespace vetsc::evm

#endif // VETSC_LIB_DIALECT_EVM_MATCHERS_H
