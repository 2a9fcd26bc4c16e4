//===- Tokens.h - recognises calls to standard tokens ---------------------===//

#ifndef VETSC_LIB_SYMBOLIC_TOKENS_H
#define VETSC_LIB_SYMBOLIC_TOKENS_H

#include "lib/Dialect/BMG/BMGOps.h"

namespace vetsc {

enum class TokenCall {
  None,
  Transfer,     ///< ERC-20: to, amount.
  TransferFrom, ///< ERC-20: from, to, amount.
  BalanceOf,    ///< ERC-20: holder.
  Allowance,    ///< ERC-20.
  MoveItem,     ///< ERC-721: from, to, id.
  OwnerOf,      ///< ERC-721: id.
  GetApproved,  ///< ERC-721.
  Approval,     ///< Either standard: grants one, or asks whether there is one.
};

/// The token calls of one contract. ERC-20 and ERC-721 spell `transferFrom` and
/// `balanceOf` alike, so those are told apart by the contract's other uses.
class TokenCalls {
public:
  explicit TokenCalls(evm::ContractOp contract);

  TokenCall lookup(mlir::Operation *call) const { return calls.lookup(call); }

private:
  llvm::DenseMap<mlir::Operation *, TokenCall> calls;
};

} // namespace vetsc

#endif // VETSC_LIB_SYMBOLIC_TOKENS_H
