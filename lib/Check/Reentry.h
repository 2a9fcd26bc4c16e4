//===- Reentry.h - decides whether a payee gains by calling back in -------===//

#ifndef VETSC_LIB_CHECK_REENTRY_H
#define VETSC_LIB_CHECK_REENTRY_H

#include "lib/Check/Checker.h"
#include "lib/Solver/Solver.h"

namespace vetsc {

/// Adds a verdict on `call.reentry` for each function that has an action.
///
/// The rule holds if whatever can be called during the call-out might as well
/// be called before or after the function. It is violated if a payee that calls
/// back gets more than the same two calls do in either order.
void checkReentry(Binder &binder, SolverContext &context,
                  const CheckSettings &options);

} // namespace vetsc

#endif // VETSC_LIB_CHECK_REENTRY_H
