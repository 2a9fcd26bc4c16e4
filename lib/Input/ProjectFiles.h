//===- ProjectFiles.h - What a project folder holds -----------------------===//

#ifndef VETSC_LIB_INPUT_PROJECTFILES_H
#define VETSC_LIB_INPUT_PROJECTFILES_H

#include "lib/Input/Artifact.h"

namespace vetsc {

/// The files of a project that concern its contracts, each list sorted.
struct ProjectFiles {
  /// Files that may be artifacts.
  std::vector<std::string> json;
  /// Files of bare code.
  std::vector<std::string> hex;
  /// Hardhat's and Foundry's records of whole compilations.
  std::vector<std::string> buildInfo;
  std::vector<std::string> sources;
  /// The command that compiles the sources, or nothing if no toolchain is
  /// known.
  std::string buildCommand;

  /// The folders that could not be listed, each with the cause.
  std::vector<std::pair<std::string, std::error_code>> unreadable;

  /// Links to folders are not followed, so the walk stays inside and ends.
  static ProjectFiles list(llvm::StringRef root);
};

/// Whether a source is a test, a script, a mock or a dependency, by its path
/// from the project's root.
bool isSupportSource(llvm::StringRef relativePath);

/// Whether runtime code is that of a Solidity library.
bool isLibrary(BytesRef code);

/// Whether a contract is one of those, by its source, its name or its code.
bool isSupportContract(const Artifact &artifact);

/// What the headers of the contracts in a Solidity source say.
struct ContractHeaders {
  /// The contracts that are not marked abstract.
  std::vector<std::string> names;
  /// The contracts that any of them inherits from.
  std::vector<std::string> bases;

  static ContractHeaders scan(llvm::StringRef source);
};

} // namespace vetsc

#endif // VETSC_LIB_INPUT_PROJECTFILES_H
