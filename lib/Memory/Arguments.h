//===- Arguments.h - Replaces the ABI decoder by evm.arg ------------------===//

#ifndef VETSC_LIB_MEMORY_ARGUMENTS_H
#define VETSC_LIB_MEMORY_ARGUMENTS_H

#include "lib/Memory/Analysis.h"

namespace vetsc::memory {

/// Sets the `arguments` of `function`, turns its reads of them into `evm.arg`,
/// and drops the checks that only malformed calldata fails. The values of
/// `analysis` must have been committed.
void recoverArguments(Analysis &analysis, evm::FuncOp function);

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_ARGUMENTS_H
