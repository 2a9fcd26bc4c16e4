//===- SourceTree.cpp - Finding on disk the sources that an artifact names ===//

#include "lib/Input/SourceTree.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace vetsc;
namespace fs = std::filesystem;

/// Enough for "client/src/artifacts/contracts/tokens/A.sol/A.json".
constexpr unsigned maxLevels = 8;

/// The names in a path of any system. Those that lead upwards are dropped, so
/// that an artifact cannot point outside the tree.
static SmallVector<StringRef> namesIn(StringRef path) {
  SmallVector<StringRef> names;
  SplitString(path, names, "/\\");
  erase_if(names, [](StringRef name) {
    return name == "." || name == ".." || name.ends_with(":");
  });
  return names;
}

std::string vetsc::projectRelativePath(StringRef compiledPath) {
  SmallVector<StringRef> all = namesIn(compiledPath);
  ArrayRef<StringRef> names = all;
  bool absolute =
      compiledPath.starts_with("/") || compiledPath.substr(1).starts_with(":");
  if (!absolute || names.empty())
    return join(names, "/");
  for (StringRef anchor : {"node_modules", "contracts", "src"})
    if (auto last = find(reverse(names), anchor); last != names.rend())
      return join(names.take_back(last - names.rbegin() + 1), "/");
  return names.back().str();
}

SourceTree::SourceTree(StringRef artifactPath) {
  if (artifactPath == "-")
    return;
  std::error_code error;
  fs::path given(artifactPath.str());
  fs::path base = given.is_absolute() ? fs::path() : fs::current_path(error);
  fs::path folder = (base / given).lexically_normal();
  while (folders.size() < maxLevels && folder.has_relative_path()) {
    folder = folder.parent_path();
    folders.push_back(folder.lexically_proximate(base));
    if (fs::exists(folder / ".git", error))
      break;
  }
}

std::optional<std::string> SourceTree::find(StringRef relativePath) const {
  std::string name = join(namesIn(relativePath), "/");
  for (const fs::path &folder : folders)
    if (std::string path = (folder / name).lexically_normal();
        sys::fs::is_regular_file(path))
      return path;
  return std::nullopt;
}

std::vector<std::string> SourceTree::list(StringRef name) const {
  std::vector<std::string> paths;
  std::error_code error;
  for (const fs::path &folder : folders)
    if (paths.empty())
      for (fs::directory_iterator entry(folder / name.str(), error);
           entry != end(entry); entry.increment(error))
        paths.push_back(entry->path().lexically_normal());
  return paths;
}

std::optional<std::string>
SourceTree::findSource(StringRef compiledPath) const {
  SmallVector<StringRef> names = namesIn(compiledPath);
  size_t shortest = namesIn(projectRelativePath(compiledPath)).size();
  for (size_t count = std::min<size_t>(names.size(), shortest + maxLevels);
       count >= shortest && count; --count)
    if (auto path = find(join(ArrayRef(names).take_back(count), "/")))
      return path;
  return std::nullopt;
}
