//===- Candidates.h - guesses at invariants -------------------------------===//

#ifndef VETSC_LIB_CHECK_CANDIDATES_H
#define VETSC_LIB_CHECK_CANDIDATES_H

#include "lib/Check/Monitor.h"

namespace vetsc {

/// The exact condition under which a function succeeds, over the shapes'
/// inputs.
using Success = llvm::function_ref<Term(const Function &)>;

/// Conditions over the state, the ghosts and the clock that, if they always
/// held, might exclude `goals`. They come from the spec's hints, from the
/// code's guards and from the values of its flags.
Terms guessInvariants(Monitor &monitor, llvm::ArrayRef<const Goal *> goals,
                      Success success);

} // namespace vetsc

#endif // VETSC_LIB_CHECK_CANDIDATES_H
