//===- Cleanup.h - Folds and removes what forwarding leaves behind --------===//

#ifndef VETSC_LIB_MEMORY_CLEANUP_H
#define VETSC_LIB_MEMORY_CLEANUP_H

#include "lib/Memory/Analysis.h"

namespace vetsc::memory {

/// Folds arithmetic and branches, and removes whatever has no effect: values,
/// block arguments, blocks, and writes to memory that nothing reads any more.
void cleanUp(const Subject &subject, const Accesses &accesses);

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_CLEANUP_H
