//===- Sources.h - Where each toolchain keeps source maps and sources -----===//

#ifndef VETSC_LIB_INPUT_SOURCES_H
#define VETSC_LIB_INPUT_SOURCES_H

#include "lib/Input/Artifact.h"
#include "lib/Input/Json.h"

namespace vetsc {

/// One contract's part of a JSON file. Toolchains agree on what a contract
/// has, and differ on what they call it.
struct ContractJson {
  /// The object that holds this contract's fields.
  Json fields;
  /// The whole file, which may list the sources of several contracts.
  Json file;

  llvm::StringRef code() const;
  llvm::StringRef deployedCode() const;
  llvm::StringRef codeMap() const;
  llvm::StringRef deployedMap() const;
  /// What solc says of the compilation: the contract's name and file, and the
  /// hash of each source. `storage` keeps it alive if it had to be parsed.
  Json metadata(JsonDocument &storage) const;
};

/// Gives `artifact` its source maps, as far as its sources can be found, and a
/// warning if they have changed since it was built.
void attachSources(Artifact &artifact, const ContractJson &contract,
                   JsonCache &cache);

} // namespace vetsc

#endif // VETSC_LIB_INPUT_SOURCES_H
