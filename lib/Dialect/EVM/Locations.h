//===- Locations.h - Program counters and source lines of operations ------===//

#ifndef VETSC_LIB_DIALECT_EVM_LOCATIONS_H
#define VETSC_LIB_DIALECT_EVM_LOCATIONS_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Location.h"

namespace vetsc::evm {

/// `loc("pc":N:0)`, fused after `source` if there is one, so that diagnostics
/// show the source line where it is known.
mlir::Location getCodeLocation(mlir::MLIRContext *context, unsigned pc,
                               mlir::FileLineColLoc source = {});

/// The offset of the instruction, in the creation code for a constructor and
/// in the runtime code otherwise.
std::optional<unsigned> getProgramCounter(mlir::Location loc);

/// The place in a source file, or null.
mlir::FileLineColLoc getSourceLocation(mlir::Location loc);

} // namespace vetsc::evm

#endif // VETSC_LIB_DIALECT_EVM_LOCATIONS_H
