//===- Tables.h - Small arrays that are read at a computed index ----------===//

#ifndef VETSC_LIB_MEMORY_TABLES_H
#define VETSC_LIB_MEMORY_TABLES_H

#include "lib/Memory/Reader.h"

namespace vetsc::memory {

/// Builds, before `at`, the word in `range` as a choice among the words of its
/// allocation. Returns null unless those are few, and all known.
mlir::Value readTable(Analysis &analysis, Reader &reader, const Range &range,
                      const Version *version, mlir::Operation *at);

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_TABLES_H
