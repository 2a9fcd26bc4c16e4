//===- SourceTree.h - Finding on disk the sources that an artifact names --===//

#ifndef VETSC_LIB_INPUT_SOURCETREE_H
#define VETSC_LIB_INPUT_SOURCETREE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <filesystem>
#include <optional>
#include <vector>

namespace vetsc {

/// Artifacts name sources as the machine that compiled them did, such as
/// "C:\Users\me\dapp\contracts\A.sol". This gives "contracts/A.sol".
std::string projectRelativePath(llvm::StringRef compiledPath);

/// The folders above an artifact, in which its sources and build-info lie.
class SourceTree {
public:
  explicit SourceTree(llvm::StringRef artifactPath);

  /// The nearest file at `relativePath` under one of the folders, named from
  /// the working directory if the artifact was.
  std::optional<std::string> find(llvm::StringRef relativePath) const;

  /// The files in the nearest folder called `name`.
  std::vector<std::string> list(llvm::StringRef name) const;

  /// The file that shares the longest ending with `compiledPath`.
  std::optional<std::string> findSource(llvm::StringRef compiledPath) const;

private:
  std::vector<std::filesystem::path> folders;
};

} // namespace vetsc

#endif // VETSC_LIB_INPUT_SOURCETREE_H
