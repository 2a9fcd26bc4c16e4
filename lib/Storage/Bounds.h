//===- Bounds.h - Finds the checks that keep an index in its array --------===//

#ifndef VETSC_LIB_STORAGE_BOUNDS_H
#define VETSC_LIB_STORAGE_BOUNDS_H

#include "lib/Storage/Access.h"
#include "mlir/IR/Dominance.h"

namespace vetsc::storage {

/// Whether the transaction reverts unless `value` is below something.
bool isCheckedIndex(mlir::Value value);

/// Sets the `count` of each term that is below a constant whenever `block`
/// runs. Where `i + c` is what was checked, that becomes the term's index.
void addBounds(Sum &sum, mlir::Block *block, mlir::DominanceInfo &dominance);

} // namespace vetsc::storage

#endif // VETSC_LIB_STORAGE_BOUNDS_H
