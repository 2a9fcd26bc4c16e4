//===- Strings.h - Hashes of memory, and the identities of strings --------===//

#ifndef VETSC_LIB_MEMORY_STRINGS_H
#define VETSC_LIB_MEMORY_STRINGS_H

#include "lib/Memory/Reader.h"

namespace vetsc::memory {

/// Builds, before `at`, the hash of the bytes in `range` from what was written
/// there. Returns null if any of them is unknown.
mlir::Value buildHash(Analysis &analysis, Reader &reader, const Range &range,
                      const Version *version, mlir::Operation *at);

/// If `store` writes the header of a string, notes which string that is.
void markStoredString(Analysis &analysis, Reader &reader, evm::SStoreOp store,
                      const State &state);

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_STRINGS_H
