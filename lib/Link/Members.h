//===- Members.h - What all kinds of linking share ------------------------===//

#ifndef VETSC_LIB_LINK_MEMBERS_H
#define VETSC_LIB_LINK_MEMBERS_H

#include "lib/Dialect/BMG/Members.h"
#include "lib/EVM/World.h"

namespace vetsc::link {

/// Records that `contract` was linked with another, which is at `address`.
bmg::MemberOp addMember(evm::ContractOp contract, llvm::StringRef name,
                        bmg::MemberKind kind, const Address &address,
                        BytesRef code, const llvm::Twine &assumption);

/// Settles the tests in `function` of whether there is code at `address`.
void assumeCode(mlir::Value address, evm::FuncOp function);

void copyUnanalysed(evm::ContractOp from, evm::ContractOp to,
                    const llvm::Twine &prefix = "");

/// What follows the constants and the environment in a function's first block.
mlir::Operation *getFirstInstruction(mlir::Block &entry);

/// Adds a constructor that only stops.
evm::FuncOp addEmptyConstructor(evm::ContractOp contract);

/// Code that passes its input to the code at `address`, and the answer back. It
/// is to be placed at `offset`.
Bytes assembleForwarding(const Address &address, size_t offset = 0);

} // namespace vetsc::link

#endif // VETSC_LIB_LINK_MEMBERS_H
