//===- Artifact.h - A compiled contract, whatever file it came in ---------===//

#ifndef VETSC_LIB_INPUT_ARTIFACT_H
#define VETSC_LIB_INPUT_ARTIFACT_H

#include "lib/EVM/Bytes.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace vetsc {

/// Where each instruction of a piece of code came from.
struct SourceMap {
  /// Lines and columns count from 1; line 0 says that the place is not known.
  struct Position {
    uint32_t file = 0;
    uint32_t line = 0;
    uint32_t column = 0;
  };

  std::vector<std::string> files;
  /// Indexed by program counter.
  std::vector<Position> positions;

  /// Null for code that the compiler generated, or whose source is missing.
  const Position *lookup(size_t pc) const {
    return pc < positions.size() && positions[pc].line ? &positions[pc]
                                                       : nullptr;
  }
};

struct AbiParameter {
  std::string name;
  /// Canonical, as in a signature: "uint256", "(address,string)[]".
  std::string type;
  /// The members of a tuple, or of the tuples in an array.
  std::vector<AbiParameter> components;
};

struct AbiFunction {
  enum class Kind { Function, Constructor, Receive, Fallback };

  Kind kind = Kind::Function;
  std::string name;
  std::vector<AbiParameter> inputs;
  std::vector<AbiParameter> outputs;
  /// "pure", "view", "nonpayable" or "payable".
  std::string mutability;
  /// Zero unless the kind is Function.
  uint32_t selector = 0;

  /// The input types, such as "address,uint256".
  std::string arguments() const;
  /// Such as "transfer(address,uint256)".
  std::string signature() const;
};

struct Artifact {
  std::string name;
  /// Every file that holds this code; the first is the one that was read.
  std::vector<std::string> paths;
  /// The source file that defines the contract, where the artifact says.
  std::string sourcePath;

  /// Creation or runtime code: files mislabel them, so the lifter decides.
  /// Unlinked libraries have the address `unlinkedLibraryAddress`.
  Bytes code;
  SourceMap codeMap;
  /// The runtime code, where the file gives it beside `code`.
  Bytes deployedCode;
  /// Describes the runtime code, whether or not `deployedCode` is given.
  SourceMap deployedMap;

  /// Absent for bare code, which differs from an ABI with no functions.
  std::optional<std::vector<AbiFunction>> abi;

  /// The source files that have been edited since the artifact was built.
  std::vector<std::string> changedSources;

  /// Sets the name and the source path from "contracts/A.sol:A".
  void setQualifiedName(llvm::StringRef qualifiedName);
  const AbiFunction *findFunction(uint32_t selector) const;
  const AbiFunction *findFunction(AbiFunction::Kind kind) const;
};

constexpr unsigned unlinkedLibraryAddress = 0x11b;

/// The error of a file that is well formed and holds no code, which is as it
/// should be for most JSON files in a project.
struct NoCodeError : llvm::ErrorInfo<NoCodeError, llvm::StringError> {
  using ErrorInfo::ErrorInfo;
  static char ID; // NOLINT(readability-identifier-naming)
};

/// Decides by name and code whether a contract is wanted, before its sources
/// are looked for.
using ArtifactFilter = llvm::function_ref<bool(const Artifact &)>;

class JsonCache;

/// Reads every contract that has code in a file; "-" is standard input. An
/// error names the file and the cause. A file with no code is an error.
llvm::Expected<std::vector<Artifact>> readArtifacts(llvm::StringRef path,
                                                    ArtifactFilter wanted = {});

/// The same for text in memory. `path` names it, and is where the search for
/// sources and build-info starts. The files of a project should share a cache.
llvm::Expected<std::vector<Artifact>>
parseArtifacts(llvm::StringRef text, llvm::StringRef path,
               ArtifactFilter wanted = {}, JsonCache *cache = nullptr);

} // namespace vetsc

#endif // VETSC_LIB_INPUT_ARTIFACT_H
