//===- Series.h - Elements of arrays that a loop filled -------------------===//

#ifndef VETSC_LIB_MEMORY_SERIES_H
#define VETSC_LIB_MEMORY_SERIES_H

#include "lib/Memory/Analysis.h"

namespace vetsc::memory {

/// Builds, before `at`, the word that run `index` of the loop stored in
/// `series`. Returns null if that took anything but arithmetic, calldata, and
/// storage that is still the same in `epoch`.
mlir::Value buildElement(Analysis &analysis, const Write &series,
                         const Linear &index, int64_t epoch,
                         mlir::Operation *at);

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_SERIES_H
