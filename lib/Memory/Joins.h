//===- Joins.h - Values and memory where paths meet -----------------------===//

#ifndef VETSC_LIB_MEMORY_JOINS_H
#define VETSC_LIB_MEMORY_JOINS_H

#include "lib/Memory/Analysis.h"

namespace vetsc::memory {

/// Gives `block` an argument that is `incoming` along `edges`. Back edges pass
/// it on unchanged.
mlir::BlockArgument addArgument(Analysis &analysis, mlir::Block *block,
                                llvm::ArrayRef<Edge> edges,
                                llvm::ArrayRef<mlir::Value> incoming);

/// A value at the start of `block` that is `incoming` along `edges`.
mlir::Value mergeValues(Analysis &analysis, mlir::Block *block,
                        llvm::ArrayRef<Edge> edges,
                        llvm::ArrayRef<mlir::Value> incoming);

/// The state at the start of `block`, entered along the forward `edges`.
State mergeStates(Analysis &analysis, mlir::Block *block,
                  llvm::ArrayRef<Edge> edges);

/// As mergeStates, for a block that is no loop header. Defines its arguments.
State enterBlock(Analysis &analysis, mlir::Block *block,
                 llvm::ArrayRef<Edge> edges);

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_JOINS_H
