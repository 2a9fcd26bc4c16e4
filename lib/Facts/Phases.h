//===- Phases.h - how storing a constant opens or shuts a function --------===//

#ifndef VETSC_LIB_FACTS_PHASES_H
#define VETSC_LIB_FACTS_PHASES_H

#include "lib/Facts/Facts.h"

namespace vetsc {

/// Whether `other` has no effect once `write` has happened.
bool blocks(const Facts &facts, const Site &write, const Function &other);

/// Whether `write` can take its place from a value that shuts `other` to one
/// that does not.
bool unblocks(const Facts &facts, const Site &write, const Function &other);

/// Whether `write` can change its place while the flags let `other` succeed.
bool interrupts(const Facts &facts, const Site &write, const Function &other);

/// Whether `write` shuts `other`, which is open at first and can be reopened.
bool pauses(const Facts &facts, const Site &write, const Function &other);

} // namespace vetsc

#endif // VETSC_LIB_FACTS_PHASES_H
