//===- Predication.h - Turns control flow into predicates -----------------===//

#ifndef VETSC_LIB_SLICE_PREDICATION_H
#define VETSC_LIB_SLICE_PREDICATION_H

#include "lib/Slice/State.h"

namespace vetsc::slice {

/// Fills the root scope of `graph` with all that `function` computes and does.
void predicate(evm::FuncOp function, const Variables &variables, Graph &graph);

} // namespace vetsc::slice

#endif // VETSC_LIB_SLICE_PREDICATION_H
