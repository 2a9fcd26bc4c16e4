//===- Names.h - The names that an ABI gives to words ---------------------===//

#ifndef VETSC_LIB_LIFT_NAMES_H
#define VETSC_LIB_LIFT_NAMES_H

#include "lib/Dialect/EVM/EVMOps.h"
#include "lib/Input/Artifact.h"

namespace vetsc::lift {

/// Sets `inputs` and `outputs`, a name for each head word of the arguments and
/// of the result, and `strings`, the names of the strings in the result. They
/// are for display only.
void attachNames(evm::FuncOp function, const AbiFunction &abi);

} // namespace vetsc::lift

#endif // VETSC_LIB_LIFT_NAMES_H
