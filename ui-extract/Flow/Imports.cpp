//===- Imports.cpp - Finds the file that an import names ------------------===//

#include "ui-extract/Flow/Project.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace vetsc::extract {

namespace fs = llvm::sys::fs;
namespace paths = llvm::sys::path;

SourceFile *Project::findByStem(StringRef stem, Language language) {
  for (SourceFile *file : byStem.lookup(attributeKey(stem)))
    if (file->language == language)
      return file;
  return nullptr;
}

static constexpr StringRef extensions[] = {
    "",          ".js",        ".jsx",       ".ts",       ".tsx",
    ".vue",      ".svelte",    ".json",      "/index.js", "/index.jsx",
    "/index.ts", "/index.tsx", "/index.vue", ".mjs"};

SourceFile *Project::withExtension(StringRef path) {
  for (StringRef extension : extensions) {
    std::string candidate = (path + extension).str();
    candidate = StringRef(candidate).ltrim('/');
    // Artifacts and shared code often lie beside the front end's folder.
    if (!root.empty() && path.starts_with("../") &&
        !files.contains(candidate) && languageOf(candidate) &&
        fs::is_regular_file(root + "/" + candidate))
      add(candidate, *languageOf(candidate));
    if (auto file = files.find(candidate); file != files.end())
      return &file->second;
  }
  // TypeScript imports a file by the name of its output.
  return path.consume_back(".js") ? withExtension(path) : nullptr;
}

/// The nearest file whose path ends so. Bundlers set their aliases in code, and
/// servers their static folders, so this stands in for both.
SourceFile *Project::bySuffix(const SourceFile &from, StringRef suffix) {
  SourceFile *best = nullptr;
  ptrdiff_t bestShared = -1;
  for (StringRef extension : extensions) {
    auto candidates = byTail.find(suffix.lower() + extension.str());
    for (SourceFile *file : candidates == byTail.end()
                                ? ArrayRef<SourceFile *>()
                                : candidates->second) {
      ptrdiff_t shared =
          std::ranges::mismatch(from.path, file->path).in1 - from.path.begin();
      if (file != &from && shared > bestShared)
        std::tie(best, bestShared) = std::pair(file, shared);
    }
  }
  return best;
}

SourceFile *Project::resolve(const SourceFile &from, StringRef specifier) {
  specifier = specifier.split('?').first;
  if (specifier.empty() || specifier.contains("//"))
    return nullptr;
  bool isUrl = from.language == Language::Page;
  if (isUrl || specifier.starts_with(".")) {
    llvm::SmallString<128> path(paths::parent_path(from.path));
    paths::append(path, specifier);
    paths::remove_dots(path, /*remove_dot_dot=*/true);
    if (SourceFile *file = withExtension(path))
      return file;
    // Written on a file system that ignores case, or served from elsewhere.
    return bySuffix(from, (isUrl ? specifier : StringRef(path)).ltrim("./"));
  }
  for (const auto &[alias, target] : aliases)
    if (StringRef rest = specifier; !alias.empty() && rest.consume_front(alias))
      if (SourceFile *file = bySuffix(from, (target + rest).str()))
        return file;
  // A bare name is a package, even if a file that sets it up shares the name.
  static constexpr StringRef packages[] = {"web3",  "ethers", "wagmi",
                                           "viem",  "vue",    "vuex",
                                           "redux", "axios",  "thirdweb"};
  if (is_contained(packages, specifier))
    return nullptr;
  // Another package of a monorepo.
  if (auto [scope, name] = specifier.split('/');
      scope.size() > 1 && scope[0] == '@' && !name.empty())
    if (SourceFile *file = bySuffix(from, (name + "/src/index").str()))
      return file;
  specifier = specifier.ltrim("@~#$/");
  specifier.consume_front("src/");
  return bySuffix(from, specifier);
}

} // namespace vetsc::extract
