//===- Dispatcher.h - Finds the selectors that a contract answers ---------===//

#ifndef VETSC_LIB_LIFT_DISPATCHER_H
#define VETSC_LIB_LIFT_DISPATCHER_H

#include "lib/Lift/Input.h"

namespace vetsc::lift {

/// Runs the code on a symbolic selector, down every path, until the selector is
/// found equal to a constant or the path touches the contract's state. Chains,
/// binary searches and hash tables are all the same to it.
///
/// A selector that is missed is not lost: its code is lifted with the fallback.
Dispatch findDispatch(const Program &program);

} // namespace vetsc::lift

#endif // VETSC_LIB_LIFT_DISPATCHER_H
