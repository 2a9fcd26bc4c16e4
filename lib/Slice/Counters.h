//===- Counters.h - Pointers that move through a loop, as its counter -----===//

#ifndef VETSC_LIB_SLICE_COUNTERS_H
#define VETSC_LIB_SLICE_COUNTERS_H

#include "lib/Slice/ControlFlow.h"
#include "lib/Slice/Graph.h"

namespace vetsc::slice {

/// Gas keeps the turns of a loop, and the sizes of memory and of calldata, far
/// below this many bits.
inline constexpr unsigned gasBoundBits = 64;

/// Adds the carried values of the current scope, which is `body`, and returns
/// the values of its header's arguments. An argument that moves through memory
/// or slots becomes a multiple of the number of turns, which may be carried as
/// one more value.
Nodes carryArguments(Graph &graph, const Body &body, NodesRef inits);

/// `low < high` without what both sides have in common, if neither can wrap;
/// else null.
Node *cancelCommonTerms(Graph &graph, Node *low, Node *high);

} // namespace vetsc::slice

#endif // VETSC_LIB_SLICE_COUNTERS_H
