//===- Project.h - Finding the contracts to vet in files and folders ------===//

#ifndef VETSC_LIB_INPUT_PROJECT_H
#define VETSC_LIB_INPUT_PROJECT_H

#include "lib/Input/Artifact.h"

namespace vetsc {

struct InputOptions {
  /// If any are given, only contracts with these names are read.
  std::vector<std::string> contracts;
  /// Globs of artifacts and sources to leave out.
  std::vector<std::string> excludes;
  /// Whether files with the same code become one artifact.
  bool mergeCopies = true;
};

struct Inputs {
  std::vector<Artifact> artifacts;
  /// Contracts that were left out, which calls may still be linked to. They
  /// have no source maps.
  std::vector<Artifact> others;
  /// What is known of who calls whom, each as CALLER=CALLEE.
  std::vector<std::string> links;
  /// The inputs that are project folders, which may hold a front end.
  std::vector<std::string> folders;
  /// Stale and missing artifacts, each as "PATH: what to do".
  std::vector<std::string> warnings;
  /// Files in a project that look like artifacts and could not be read.
  std::vector<std::string> unreadable;
};

/// Reads each path: a file, "-" or a project folder. In a folder, tests,
/// scripts, mocks, libraries and dependencies are left out unless
/// `options.contracts` names them. It is an error if no contract is left.
llvm::Expected<Inputs> readInputs(llvm::ArrayRef<std::string> paths,
                                  const InputOptions &options = {});

} // namespace vetsc

#endif // VETSC_LIB_INPUT_PROJECT_H
