//===- ProjectFiles.cpp - What a project folder holds ---------------------===//

#include "lib/Input/ProjectFiles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <deque>

using namespace llvm;
using namespace vetsc;

static bool isSkippedFolder(StringRef path) {
  StringRef name = sys::path::filename(path);
  if (name.starts_with(".") || name.starts_with("@") ||
      is_contained({"node_modules", "bower_components", "cache", "cache_forge",
                    "coverage", "broadcast", "solcInputs", "forge-std"},
                   name))
    return true;
  // Foundry keeps dependencies in lib/, where others keep their own code.
  return is_contained({"lib", "dependencies"}, name) &&
         sys::fs::exists(sys::path::parent_path(path) + "/foundry.toml");
}

static StringRef buildCommandOf(StringRef configuration) {
  return StringSwitch<StringRef>(configuration)
      .Case("foundry.toml", "forge build")
      .StartsWith("hardhat.config.", "npx hardhat compile")
      .Cases({"truffle-config.js", "truffle.js"}, "npx truffle compile")
      .Case("brownie-config.yaml", "brownie compile")
      .Default("");
}

static void classify(ProjectFiles &files, StringRef path) {
  StringRef name = sys::path::filename(path);
  StringRef extension = sys::path::extension(name);
  StringRef folder = sys::path::parent_path(path);
  if (StringRef command = buildCommandOf(name); !command.empty()) {
    std::string text = ("`" + command + "`").str();
    if (!folder.empty())
      text += " in " + folder.str();
    // The outermost project wins, whatever order the folder is listed in.
    if (files.buildCommand.empty() ||
        std::pair(text.size(), text) <
            std::pair(files.buildCommand.size(), files.buildCommand))
      files.buildCommand = text;
  } else if (extension == ".sol" || extension == ".vy") {
    files.sources.push_back(path.str());
  } else if (extension == ".hex" || extension == ".bin") {
    files.hex.push_back(path.str());
  } else if (extension == ".json" && !name.ends_with(".dbg.json") &&
             !name.starts_with("package")) {
    (sys::path::filename(folder) == "build-info" ? files.buildInfo : files.json)
        .push_back(path.str());
  }
}

ProjectFiles ProjectFiles::list(StringRef root) {
  ProjectFiles files;
  for (std::deque<std::string> folders{root.str()}; !folders.empty();
       folders.pop_front()) {
    std::error_code error;
    sys::fs::directory_iterator entry(folders.front(), error,
                                      /*follow_symlinks=*/false);
    for (; !error && entry != decltype(entry)(); entry.increment(error)) {
      StringRef path = entry->path();
      if (entry->type() != sys::fs::file_type::directory_file) {
        if (entry->type() == sys::fs::file_type::regular_file ||
            sys::fs::is_regular_file(path))
          classify(files, sys::path::remove_leading_dotslash(path));
      } else if (!isSkippedFolder(path)) {
        folders.push_back(path.str());
      }
    }
    if (error)
      files.unreadable.emplace_back(folders.front(), error);
  }
  llvm::sort(files.unreadable);
  for (auto *list : {&files.json, &files.hex, &files.buildInfo, &files.sources})
    llvm::sort(*list);
  return files;
}

static bool isSupportName(StringRef name) {
  return name == "Migrations" || name.ends_with("Mock") ||
         (name.consume_front("Mock") && !isLower(name.front()));
}

bool vetsc::isSupportSource(StringRef relativePath) {
  if (relativePath.ends_with(".t.sol") || relativePath.ends_with(".s.sol") ||
      isSupportName(sys::path::stem(relativePath)))
    return true;
  // Packages are imported by name, and Foundry's from lib/.
  StringRef first = relativePath.split('/').first;
  if (first.starts_with("openzeppelin") || first.starts_with("zeppelin") ||
      is_contained({"lib", "npm", "hardhat", "truffle", "solmate", "solady"},
                   first))
    return true;
  return any_of(
      split(sys::path::parent_path(relativePath), '/'), [](StringRef name) {
        return name.starts_with("@") ||
               is_contained({"node_modules", "forge-std", "test", "tests",
                             "mock", "mocks", "script", "scripts"},
                            StringRef(name.lower()));
      });
}

/// solc starts a library with `push20 0; address; eq`, against direct calls.
bool vetsc::isLibrary(BytesRef code) {
  static const Bytes guard =
      *parseHexText("73" + std::string(40, '0') + "3014");
  return code.take_front(guard.size()) == BytesRef(guard);
}

bool vetsc::isSupportContract(const Artifact &artifact) {
  return isSupportName(artifact.name) || isSupportSource(artifact.sourcePath) ||
         isLibrary(artifact.deployedCode);
}

static void scanHeader(ContractHeaders &headers, StringRef text) {
  bool isAbstract = text.consume_front("abstract ");
  if (!text.consume_front("contract "))
    return;
  SmallVector<StringRef> words;
  SplitString(text.split('{').first, words, " \t\r\n,()");
  for (auto [index, word] : enumerate(words))
    if (index || !isAbstract)
      (index ? headers.bases : headers.names).push_back(word.str());
}

ContractHeaders ContractHeaders::scan(StringRef source) {
  constexpr size_t maxHeaderSize = 1000;
  ContractHeaders headers;
  while (!source.empty()) {
    // What is commented out has no artifact.
    auto [code, comment] = source.split("/*");
    source = comment.split("*/").second;
    for (; !code.empty(); code = code.split('\n').second) {
      code = code.ltrim();
      scanHeader(headers, code.take_front(maxHeaderSize));
    }
  }
  return headers;
}
