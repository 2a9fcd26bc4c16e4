//===- Absorb.h - Makes a callee's state a part of its caller's -----------===//

#ifndef VETSC_LIB_LINK_ABSORB_H
#define VETSC_LIB_LINK_ABSORB_H

#include "lib/Dialect/BMG/Members.h"

namespace vetsc::link {

/// Moves the variables of `guest` to the contract that holds `member`, under
/// the member's name. The guest's code stays where it is, ready to be inlined.
void absorbState(evm::ContractOp guest, bmg::MemberOp member);

/// Then gives that contract an entry point for each of the guest's that changes
/// something.
void absorbEntries(evm::ContractOp guest, bmg::MemberOp member);

/// Makes the function revert before `at` unless `address` is one of `member`.
void requireMemberAt(mlir::Operation *at, mlir::Value address,
                     bmg::MemberOp member);

/// Builds, before `at`, the address of a new instance of `member`. The
/// creator's nonce was `firstNonce` before its first instance.
mlir::Value buildInstance(mlir::Operation *at, bmg::MemberOp member,
                          uint64_t firstNonce);

/// The linked contracts' ether counts as the host's, so that handing it over is
/// no payment. This takes theirs out of what the host reads as its own.
void separateBalances(evm::ContractOp host);

} // namespace vetsc::link

#endif // VETSC_LIB_LINK_ABSORB_H
