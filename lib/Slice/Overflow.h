//===- Overflow.h - The many spellings of an overflow check ---------------===//

#ifndef VETSC_LIB_SLICE_OVERFLOW_H
#define VETSC_LIB_SLICE_OVERFLOW_H

#include "lib/Slice/Graph.h"

namespace vetsc::slice {

/// A condition that is equal to `condition`, in which the checks of compilers
/// and of SafeMath are `Overflows` nodes, or for a difference, a comparison.
Node *normaliseOverflowChecks(Graph &graph, Node *condition);

/// If `condition` says that adding one to some value overflows, that value.
Node *getOverflowingCounter(Node *condition);

} // namespace vetsc::slice

#endif // VETSC_LIB_SLICE_OVERFLOW_H
