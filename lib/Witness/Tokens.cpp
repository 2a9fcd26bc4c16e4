//===- Tokens.cpp - small real tokens for witnesses to install ------------===//

#include "lib/Witness/Tokens.h"

#include "lib/EVM/Keccak.h"

using namespace llvm;
using namespace vetsc;

/// In the order of TokenStandard. The build needs no Solidity compiler, since
/// the code is committed; test/Witness/tokens.test keeps it current.
static constexpr StringLiteral runtimeCodes[] = {
#include "lib/Witness/Tokens.inc"
};

Bytes vetsc::tokenCode(TokenStandard standard) {
  return *parseHexText(runtimeCodes[static_cast<unsigned>(standard)]);
}

static Bytes makeCall(StringRef signature, ArrayRef<Word> arguments) {
  Bytes data;
  appendWord(data, selectorOf(signature), 4);
  for (const Word &argument : arguments)
    appendWord(data, argument);
  return data;
}

Bytes vetsc::mintCall(TokenStandard standard, const Address &to, const Word &id,
                      const Word &amount) {
  if (standard == TokenStandard::Erc1155)
    return makeCall("mint(address,uint256,uint256)", {to, id, amount});
  return makeCall("mint(address,uint256)",
                  {to, standard == TokenStandard::Erc20 ? amount : id});
}

Bytes vetsc::holdingCall(TokenStandard standard, const Address &account,
                         const Word &id) {
  if (standard == TokenStandard::Erc20)
    return makeCall("balanceOf(address)", account);
  if (standard == TokenStandard::Erc721)
    return makeCall("ownerOf(uint256)", id);
  return makeCall("balanceOf(address,uint256)", {account, id});
}
