//===- Link.h - Puts the code of callees into their callers ---------------===//
//
// See docs/linking.md.
//
//===----------------------------------------------------------------------===//

#ifndef VETSC_LIB_LINK_LINK_H
#define VETSC_LIB_LINK_LINK_H

#include "lib/Link/Catalog.h"

namespace vetsc::link {

/// If the contract's constructor arguments are given, puts them into its code.
void fixConstructorArguments(evm::ContractOp contract);

/// Inlines the libraries that `contract` calls, before storage is recovered.
void linkLibraries(evm::ContractOp contract, Catalog &catalog);

/// Gives each proxy the entry points of its implementation, which then leaves
/// the module. Storage must not have been recovered yet.
void linkProxies(mlir::ModuleOp module, Catalog &catalog);

/// Gives each contract the variables and the code of those that it calls or
/// creates. Storage must have been recovered, and nothing sliced. Fails if a
/// directive names a variable that no call goes through.
llvm::Error linkCalls(Catalog &catalog);

} // namespace vetsc::link

#endif // VETSC_LIB_LINK_LINK_H
