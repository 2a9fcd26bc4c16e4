//===- Liveness.h - Takes the slice, and tags its nodes -------------------===//

#ifndef VETSC_LIB_SLICE_LIVENESS_H
#define VETSC_LIB_SLICE_LIVENESS_H

#include "lib/Slice/Graph.h"

namespace vetsc::slice {

/// Marks the effects and all that they depend on as live, and gives them tags.
void markSlice(Graph &graph);

} // namespace vetsc::slice

#endif // VETSC_LIB_SLICE_LIVENESS_H
