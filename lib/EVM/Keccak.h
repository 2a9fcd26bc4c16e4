//===- Keccak.h - Ethereum's hash function --------------------------------===//

#ifndef VETSC_LIB_EVM_KECCAK_H
#define VETSC_LIB_EVM_KECCAK_H

#include "lib/EVM/Word.h"

namespace vetsc {

Word keccak(llvm::ArrayRef<uint8_t> bytes);
Word keccak(llvm::StringRef text);

/// The hash of `words` laid end to end, as in the slot of a map's entry.
Word keccakOfWords(llvm::ArrayRef<Word> words);

/// The selector of a canonical signature, such as "transfer(address,uint256)".
uint32_t selectorOf(llvm::StringRef signature);

} // namespace vetsc

#endif // VETSC_LIB_EVM_KECCAK_H
