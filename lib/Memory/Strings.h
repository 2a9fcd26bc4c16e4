//===- Strings.h - Hashes of memory, and the identities of strings --------===//

#ifndef VETSC_LIB_MEMORY_STRINGS_H
#define VETSC_LIB_MEMORY_STRINGS_H

#include "lib/Memory/Reader.h"

namespace vetsc::memory {

/// Builds, before `at`, the hash of the bytes in `range` from what was written
/// there. A run of unknown bytes becomes a string, which an `evm.keccak` gives
/// the identity of. Returns null if the range cannot be cut into runs.
mlir::Value buildHash(Analysis &analysis, Reader &reader, const Range &range,
                      const Version *version, mlir::Operation *at);

/// Where two hashes of `abi.encode(string)` are compared, compares the strings.
/// Their padding keeps the hashes from being written as parts.
void compareEncodedStrings(Analysis &analysis);

/// If `store` writes the header of a string, notes which string that is.
void markStoredString(Analysis &analysis, Reader &reader, evm::SStoreOp store,
                      const State &state);

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_STRINGS_H
