//===- Hex.h - Bytecode as text, and solc's listings of it ----------------===//

#ifndef VETSC_LIB_INPUT_HEX_H
#define VETSC_LIB_INPUT_HEX_H

#include "lib/Input/Artifact.h"

namespace vetsc {

/// Twenty times what a creation may hold on mainnet (EIP-3860).
constexpr size_t maxCodeSize = size_t(1) << 20;

/// Reads hexadecimal code as people paste it, and links library placeholders
/// to `unlinkedLibraryAddress`. An error gives the cause but not the file.
llvm::Expected<Bytes> parseCode(llvm::StringRef text);

/// Whether `text` is what `solc --bin` or `solc --bin-runtime` prints.
bool isSolcListing(llvm::StringRef text);

llvm::Expected<std::vector<Artifact>> parseSolcListing(llvm::StringRef text);

} // namespace vetsc

#endif // VETSC_LIB_INPUT_HEX_H
