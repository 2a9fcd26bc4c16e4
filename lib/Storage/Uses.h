//===- Uses.h - Which bits of its slot an access reads or changes ---------===//

#ifndef VETSC_LIB_STORAGE_USES_H
#define VETSC_LIB_STORAGE_USES_H

#include "lib/Storage/Access.h"
#include "lib/Storage/Pieces.h"

namespace vetsc::storage {

/// Whether `value` was loaded from the very slot that `store` writes.
bool isOldContent(mlir::Value value, const Access &store);

/// Whether `store` evidently follows `load` with no change of state in between.
bool isUndisturbed(mlir::Operation *load, mlir::Operation *store);

/// Sets `ranges`, `setBits` and `isStringHead`.
void describeUses(Access &access, PieceAnalysis &pieces);

} // namespace vetsc::storage

#endif // VETSC_LIB_STORAGE_USES_H
