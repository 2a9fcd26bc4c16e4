//===- Tokens.h - small real tokens for witnesses to install --------------===//

#ifndef VETSC_LIB_WITNESS_TOKENS_H
#define VETSC_LIB_WITNESS_TOKENS_H

#include "lib/EVM/World.h"

namespace vetsc {

enum class TokenStandard { Erc20, Erc721, Erc1155 };

/// Runtime code, compiled from Tokens.sol, that works from empty storage. It
/// keeps real balances and owners and reverts on failure. Every operator counts
/// as approved and anybody may mint, so a witness needs few steps to set up.
Bytes tokenCode(TokenStandard standard);

/// Calldata that gives `to` an `amount` of the token `id`. An ERC-20 has no id,
/// and an ERC-721 no amount.
Bytes mintCall(TokenStandard standard, const Address &to, const Word &id,
               const Word &amount);

/// Calldata that asks how much of the token `id` is held by `account`, or for
/// an ERC-721 who owns it.
Bytes holdingCall(TokenStandard standard, const Address &account,
                  const Word &id);

} // namespace vetsc

#endif // VETSC_LIB_WITNESS_TOKENS_H
