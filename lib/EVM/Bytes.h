//===- Bytes.h - byte strings and their hexadecimal text ------------------===//

#ifndef VETSC_LIB_EVM_BYTES_H
#define VETSC_LIB_EVM_BYTES_H

#include "lib/EVM/Word.h"

#include <vector>

namespace vetsc {

using Bytes = std::vector<uint8_t>;
using BytesRef = llvm::ArrayRef<uint8_t>;

/// "0x" and two lower-case digits for each byte.
std::string toHexText(BytesRef bytes);

/// Reads pairs of hexadecimal digits, with or without "0x" before them.
std::optional<Bytes> parseHexText(llvm::StringRef text);

/// Fills `out` from `bytes` at `offset`. As in the EVM, zeros lie past the end.
void copyPadded(llvm::MutableArrayRef<uint8_t> out, BytesRef bytes,
                uint64_t offset);

/// The number in the `size` bytes at `offset`, with zeros past the end: what
/// calldataload reads, or a push of that size.
Word readWord(BytesRef bytes, uint64_t offset, unsigned size = Word::numBytes);

/// Appends the lowest `size` bytes of `word`.
void appendWord(Bytes &bytes, const Word &word, unsigned size = Word::numBytes);

} // namespace vetsc

#endif // VETSC_LIB_EVM_BYTES_H
