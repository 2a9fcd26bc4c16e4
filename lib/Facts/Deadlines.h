//===- Deadlines.h - comparisons, and the deadlines among them ------------===//

#ifndef VETSC_LIB_FACTS_DEADLINES_H
#define VETSC_LIB_FACTS_DEADLINES_H

#include "lib/Facts/Keys.h"

namespace vetsc {

/// For each comparison in `function` with a summand of which `isSought` holds,
/// the other side. Comparisons with zero are left out.
Terms comparedWith(const Function &function,
                   llvm::function_ref<bool(Term)> isSought);

/// What the guards of `function` require a sought term to reach or to equal.
Terms floorsOf(const Function &function,
               llvm::function_ref<bool(Term)> isSought);

/// Whether `function` has an effect only once the clock has passed some time.
bool waitsForClock(const Facts &facts, const Function &function);

/// The time left until the end of a lot, likeliest first: an expression over
/// the state, less the clock. `dates` and `durations` are the arguments that
/// the front end labels so.
Terms findDeadlines(const Facts &facts, const Focus &focus,
                    llvm::ArrayRef<const Function *> entering,
                    llvm::ArrayRef<const Function *> settling,
                    llvm::ArrayRef<Term> dates, llvm::ArrayRef<Term> durations);

/// Whether the deadline is set and has passed, or is still to come.
Term isLate(const Facts &facts, Term timeLeft);
Term isEarly(const Facts &facts, Term timeLeft);

} // namespace vetsc

#endif // VETSC_LIB_FACTS_DEADLINES_H
