//===- Series.h - Elements of arrays that a loop filled -------------------===//

#ifndef VETSC_LIB_MEMORY_SERIES_H
#define VETSC_LIB_MEMORY_SERIES_H

#include "lib/Memory/Analysis.h"

namespace vetsc::memory {

/// Builds `element` again, before `at`. Returns null if it took anything but
/// arithmetic, calldata, and storage that is still the same in `epochs`.
mlir::Value buildElement(Analysis &analysis, const Element &element,
                         const Epochs &epochs, mlir::Operation *at);

/// Whether `element` points to an object that its run of the loop allocated.
bool isObject(Analysis &analysis, const Element &element);

/// A range in an object of some run of a loop, as that run addresses it.
struct RangeInRun {
  Range range;
  Linear run;
  /// Memory at the end of the run, and the operation that ends it.
  const Version *memory;
  mlir::Operation *end;
};

/// `range` must lie in `loop.objects`.
std::optional<RangeInRun> findInRun(Analysis &analysis, const Loop &loop,
                                    const Range &range);

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_SERIES_H
