//===- Clearing.h - Recognises loops that only reset an array -------------===//

#ifndef VETSC_LIB_SLICE_CLEARING_H
#define VETSC_LIB_SLICE_CLEARING_H

#include "lib/Slice/State.h"

namespace vetsc::slice {

/// If the loop that has just ended does nothing but reset a range of elements,
/// drops its effects and appends a `Clear` for each variable instead.
void replaceClearingLoop(Graph &graph, Scope &body, const Variables &variables);

} // namespace vetsc::slice

#endif // VETSC_LIB_SLICE_CLEARING_H
