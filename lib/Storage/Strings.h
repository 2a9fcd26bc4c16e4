//===- Strings.h - How Solidity encodes a string's head slot --------------===//
//
// The head of a string below 32 bytes holds those bytes and twice the length.
// The head of a longer one holds twice the length plus one.
//
//===----------------------------------------------------------------------===//

#ifndef VETSC_LIB_STORAGE_STRINGS_H
#define VETSC_LIB_STORAGE_STRINGS_H

#include "lib/Dialect/EVM/FoldingBuilder.h"

namespace vetsc::storage {

/// What is computed from a loaded head.
struct Decoding {
  /// Each is the length, on the path on which it is used.
  llvm::SmallVector<mlir::Value, 2> lengths;
  /// Each is 1 for a long string, and 0 for a short one.
  llvm::SmallVector<mlir::Value, 1> longFlags;
  /// Whether the code has the form that only a string's decoding has.
  bool isCertain = false;
};

Decoding findDecoding(mlir::Value head);

inline bool isDecodedAsString(mlir::Value head) {
  return findDecoding(head).isCertain;
}

/// The length that `head` encodes, or null if that is not evident.
mlir::Value getEncodedLength(mlir::Value head, evm::FoldingBuilder &builder);

/// Whether `head` encodes `length`, from whichever block it comes.
bool encodesLength(mlir::Value head, mlir::Value length,
                   evm::FoldingBuilder &builder);

/// The identity of the first `length` bytes of `words`. Null unless they are
/// constants, and none is left over.
mlir::Value buildLiteral(mlir::ValueRange words, uint64_t length,
                         evm::FoldingBuilder &builder);

/// The loads of slots that `head` is computed from.
llvm::SmallVector<mlir::Operation *, 2> findByteSources(mlir::Value head);

} // namespace vetsc::storage

#endif // VETSC_LIB_STORAGE_STRINGS_H
