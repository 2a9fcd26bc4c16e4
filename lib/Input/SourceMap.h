//===- SourceMap.h - From solc's source maps to lines and columns ---------===//

#ifndef VETSC_LIB_INPUT_SOURCEMAP_H
#define VETSC_LIB_INPUT_SOURCEMAP_H

#include "lib/Input/Artifact.h"

#include <map>
#include <set>

namespace vetsc {

struct SourceFile {
  /// The name to show.
  std::string path;
  /// The text as it was compiled.
  std::string text;
};

/// By the number that the compiler gave each file.
using SourceFiles = std::map<int64_t, SourceFile>;

/// The file of a range such as "start:length:file", if it gives one.
std::optional<int64_t> fileNumberOf(llvm::StringRef entry);

/// Adds the numbers of the files that `map` refers to.
void collectFileNumbers(llvm::StringRef map, std::set<int64_t> &numbers);

/// Decodes a map in solc's format, "start:length:file:jump:depth;...", with an
/// entry for each instruction of `code`.
SourceMap decodeSourceMap(llvm::StringRef map, BytesRef code,
                          const SourceFiles &sources);

} // namespace vetsc

#endif // VETSC_LIB_INPUT_SOURCEMAP_H
