//===- WordTypes.h - The type of one word, from its uses ------------------===//

#ifndef VETSC_LIB_MEMORY_WORDTYPES_H
#define VETSC_LIB_MEMORY_WORDTYPES_H

#include "lib/Memory/Calldata.h"

namespace vetsc::memory {

/// The type of the one argument that all of `words` read. Sets `isCleaned`.
AbiType inferWordType(llvm::ArrayRef<CalldataWord *> words);

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_WORDTYPES_H
