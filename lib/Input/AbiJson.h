//===- AbiJson.h - Reading a contract's ABI -------------------------------===//

#ifndef VETSC_LIB_INPUT_ABIJSON_H
#define VETSC_LIB_INPUT_ABIJSON_H

#include "lib/Input/Artifact.h"

namespace vetsc {

class Json;

/// Reads the entry points of an ABI: an array, or a string that holds one.
/// Events and errors are left out. An error gives the cause but not the file.
llvm::Expected<std::vector<AbiFunction>> parseAbi(const Json &abi);
llvm::Expected<std::vector<AbiFunction>> parseAbi(llvm::StringRef text);

} // namespace vetsc

#endif // VETSC_LIB_INPUT_ABIJSON_H
