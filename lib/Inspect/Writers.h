//===- Writers.h - What `vetsc inspect` says of a contract ----------------===//

#ifndef VETSC_LIB_INSPECT_WRITERS_H
#define VETSC_LIB_INSPECT_WRITERS_H

#include "lib/Dialect/EVM/EVMOps.h"

namespace vetsc::inspect {

/// The storage layout, and each function with its BMG as pseudo-code.
void writeText(llvm::raw_ostream &os, evm::ContractOp contract);

/// The same as one line of JSON; see docs/inspect.md.
void writeJson(llvm::raw_ostream &os, evm::ContractOp contract,
               unsigned unresolvedJumps);

/// The places in the code at which lifting stopped. Slicing erases them.
unsigned countUnresolvedJumps(evm::ContractOp contract);

/// Whether nothing of the contract was left out.
inline bool isComplete(evm::ContractOp contract) {
  return !contract.getUnanalysed() || contract.getUnanalysed()->empty();
}

} // namespace vetsc::inspect

#endif // VETSC_LIB_INSPECT_WRITERS_H
