//===- Loops.h - Counters of loops, and loops that copy -------------------===//

#ifndef VETSC_LIB_MEMORY_LOOPS_H
#define VETSC_LIB_MEMORY_LOOPS_H

#include "lib/Memory/Analysis.h"

namespace vetsc::memory {

/// Defines the arguments of `header`, entered along the forward `edges`, and
/// sets `state` to that at its start in any run.
Loop &enterLoop(Analysis &analysis, mlir::Block *header,
                llvm::ArrayRef<Edge> edges, State &state);

/// Lists what `loop` writes, once all of its blocks have been visited. A store
/// to one word after another becomes a single write.
void sealLoop(Analysis &analysis, Loop &loop);

/// Whether `store` only deals with the last, partial word of a copy, as solc
/// did before 0.6 or so. It then needs no version of its own.
bool finishCopy(Analysis &analysis, evm::MStoreOp store, const State &state);

/// The load of the header that a stored string's `length` is decoded from.
evm::SLoadOp findStringHeader(Values &values, const Linear &length);

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_LOOPS_H
