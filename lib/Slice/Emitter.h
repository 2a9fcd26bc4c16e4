//===- Emitter.h - Turns the live nodes into operations -------------------===//

#ifndef VETSC_LIB_SLICE_EMITTER_H
#define VETSC_LIB_SLICE_EMITTER_H

#include "lib/Slice/Graph.h"

namespace vetsc::slice {

/// Fills the empty `transition`. The nodes' origins must still exist.
void emit(Graph &graph, bmg::TransitionOp transition);

} // namespace vetsc::slice

#endif // VETSC_LIB_SLICE_EMITTER_H
