//===- Lifter.h - From bytecode to an evm.contract ------------------------===//

#ifndef VETSC_LIB_LIFT_LIFTER_H
#define VETSC_LIB_LIFT_LIFTER_H

#include "lib/Dialect/EVM/EVMOps.h"
#include "lib/Input/Artifact.h"

namespace vetsc {

/// Lifts the constructor and every entry point of `artifact` into a contract
/// that is in no module yet. Functions are lifted in parallel if `context` has
/// threads. The evm dialect must be loaded.
///
/// Lifting cannot fail: what is not understood ends in `evm.unresolved`, and
/// has its reason in the contract's `unanalysed`.
mlir::OwningOpRef<evm::ContractOp> liftContract(mlir::MLIRContext &context,
                                                const Artifact &artifact);

} // namespace vetsc

#endif // VETSC_LIB_LIFT_LIFTER_H
