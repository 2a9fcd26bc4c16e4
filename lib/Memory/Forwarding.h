//===- Forwarding.h - Follows memory through a function -------------------===//

#ifndef VETSC_LIB_MEMORY_FORWARDING_H
#define VETSC_LIB_MEMORY_FORWARDING_H

#include "lib/Memory/Reader.h"

namespace vetsc::memory {

/// Visits each operation once, and records in `analysis` what its reads of
/// memory give. Returns false if a guess about a loop failed: the analysis is
/// then void, and `guesses` keeps the next one from the same mistake.
bool forwardMemory(Analysis &analysis, Guesses &guesses);

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_FORWARDING_H
