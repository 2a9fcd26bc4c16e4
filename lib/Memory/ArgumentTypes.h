//===- ArgumentTypes.h - Argument types from how the code decodes them ----===//

#ifndef VETSC_LIB_MEMORY_ARGUMENTTYPES_H
#define VETSC_LIB_MEMORY_ARGUMENTTYPES_H

#include "lib/Memory/Calldata.h"

namespace vetsc::memory {

/// The tuple of arguments that the words below `root` belong to, once loads
/// from memory have been forwarded. Sets `isCleaned` on those words.
AbiType inferArgumentTypes(Values &values, CalldataWord &root);

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_ARGUMENTTYPES_H
