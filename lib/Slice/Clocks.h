//===- Clocks.h - The clock that an argument is compared with -------------===//

#ifndef VETSC_LIB_SLICE_CLOCKS_H
#define VETSC_LIB_SLICE_CLOCKS_H

#include "lib/Dialect/BMG/BMGOps.h"

namespace vetsc {

enum class Clock { None, Seconds, Milliseconds, Blocks };

/// The unit that the contract takes a head word of a transition's calldata to
/// be in, by what it compares it with: there, or in any transition after
/// storing it. None if it is not compared with a clock, or with more than one.
Clock findClock(bmg::TransitionOp transition, unsigned word);

} // namespace vetsc

#endif // VETSC_LIB_SLICE_CLOCKS_H
