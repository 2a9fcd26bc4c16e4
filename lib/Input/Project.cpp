//===- Project.cpp - Finding the contracts to vet in files and folders ----===//

#include "lib/Input/Project.h"

#include "lib/Input/Json.h"
#include "lib/Input/ProjectFiles.h"
#include "lib/Input/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

#include <map>
#include <set>

using namespace llvm;
using namespace vetsc;

namespace {
class InputReader {
public:
  explicit InputReader(const InputOptions &options) : options(options) {}

  Expected<Inputs> read(ArrayRef<std::string> paths);

private:
  Error readFile(StringRef path);
  Error readFolder(StringRef folder);
  void readProjectFile(StringRef path);
  void warnOfMissing(const ProjectFiles &files, StringRef folder);
  bool isExcluded(StringRef path) const;
  bool isWanted(const Artifact &artifact);
  bool setAside(const Artifact &artifact);
  void add(std::vector<Artifact> artifacts);

  const InputOptions &options;
  std::vector<GlobPattern> excludes;
  Inputs inputs;
  JsonCache cache;
  /// Every contract that has code, wanted or not.
  std::set<std::string> names;
  std::map<Bytes, size_t> indexOfCode;
  /// How to bring the artifacts that are being read up to date.
  std::string rebuild;
};
} // namespace

/// A glob may match any run of whole names, so "old" and "*.t.sol" both work.
bool InputReader::isExcluded(StringRef path) const {
  for (; !excludes.empty() && !path.empty(); path = path.split('/').second)
    for (StringRef part = path; !part.empty();
         part = sys::path::parent_path(part))
      if (any_of(excludes, [&](const auto &glob) { return glob.match(part); }))
        return true;
  return false;
}

bool InputReader::isWanted(const Artifact &artifact) {
  names.insert(artifact.name);
  return (options.contracts.empty() ||
          is_contained(options.contracts, artifact.name)) &&
         !isExcluded(artifact.paths.front()) &&
         !isExcluded(artifact.sourcePath);
}

/// Keeps an unwanted contract for linking, unless it is excluded. Returns
/// false.
bool InputReader::setAside(const Artifact &artifact) {
  auto isCopy = [&](const Artifact &other) {
    return other.code == artifact.code;
  };
  if (!isExcluded(artifact.paths.front()) && !isExcluded(artifact.sourcePath) &&
      none_of(inputs.others, isCopy))
    inputs.others.push_back(artifact);
  return false;
}

/// Of two copies, the one that says more about the code is kept.
static void mergeCopy(Artifact &kept, Artifact copy) {
  auto detail = [](const Artifact &artifact) {
    return std::pair(artifact.abi.has_value(),
                     artifact.deployedMap.files.size());
  };
  if (detail(copy) > detail(kept))
    std::swap(kept, copy);
  for (std::string &path : copy.paths)
    if (!is_contained(kept.paths, path))
      kept.paths.push_back(std::move(path));
}

void InputReader::add(std::vector<Artifact> artifacts) {
  for (Artifact &artifact : artifacts) {
    if (options.mergeCopies) {
      auto [entry, added] =
          indexOfCode.try_emplace(artifact.code, inputs.artifacts.size());
      if (!added) {
        mergeCopy(inputs.artifacts[entry->second], std::move(artifact));
        continue;
      }
    }
    if (!artifact.changedSources.empty())
      inputs.warnings.push_back(artifact.paths.front() + ": is stale, since " +
                                artifact.changedSources.front() +
                                " has changed; " + rebuild);
    inputs.artifacts.push_back(std::move(artifact));
  }
}

Error InputReader::readFile(StringRef path) {
  rebuild = "compile it again";
  auto buffer = readText(path);
  if (!buffer)
    return buffer.takeError();
  auto wanted = [&](const Artifact &artifact) {
    return isWanted(artifact) || setAside(artifact);
  };
  auto artifacts = parseArtifacts((*buffer)->getBuffer(), path, wanted, &cache);
  if (!artifacts)
    return artifacts.takeError();
  add(std::move(*artifacts));
  return Error::success();
}

void InputReader::readProjectFile(StringRef path) {
  auto buffer = readText(path);
  if (!buffer)
    return inputs.unreadable.push_back(toString(buffer.takeError()));
  StringRef text = (*buffer)->getBuffer();
  // Most JSON in a project is configuration, and some is not even valid.
  if (path.ends_with(".json") && !text.contains("ytecode\"") &&
      !text.contains("\"bin\"") && !text.contains("\"unlinked_binary\""))
    return;
  auto wanted = [&](const Artifact &artifact) {
    return (isWanted(artifact) &&
            (!options.contracts.empty() || !isSupportContract(artifact))) ||
           setAside(artifact);
  };
  auto artifacts = parseArtifacts(text, path, wanted, &cache);
  if (artifacts)
    return add(std::move(*artifacts));
  if (Error error = handleErrors(artifacts.takeError(), [](NoCodeError &) {}))
    inputs.unreadable.push_back(toString(std::move(error)));
}

void InputReader::warnOfMissing(const ProjectFiles &files, StringRef folder) {
  std::vector<std::pair<StringRef, std::string>> missing;
  std::set<std::string> bases;
  for (StringRef path : files.sources) {
    StringRef relative = path;
    relative.consume_front(sys::path::remove_leading_dotslash(folder));
    if (isSupportSource(relative.ltrim('/')) || isExcluded(path))
      continue;
    auto buffer = expectedToOptional(readText(path));
    if (!buffer)
      continue;
    ContractHeaders headers = ContractHeaders::scan((*buffer)->getBuffer());
    bases.insert(headers.bases.begin(), headers.bases.end());
    // A file with one artifact was compiled: the rest of it is abstract.
    if (!headers.names.empty() && none_of(headers.names, [&](const auto &name) {
          return names.count(name);
        }))
      missing.emplace_back(path, headers.names.back());
  }
  // A base is vetted as part of the contract that inherits it.
  for (const auto &[path, name] : missing)
    if (!bases.contains(name))
      inputs.warnings.push_back(path.str() + ": contract " + name +
                                " has no artifact and was not vetted; " +
                                rebuild);
}

static std::string buildAdvice(const ProjectFiles &files) {
  if (!files.buildCommand.empty())
    return "run " + files.buildCommand;
  if (files.sources.empty())
    return "compile the project";
  const std::string &source = files.sources.front();
  if (source.ends_with(".vy"))
    return "run `vyper -f bytecode " + source + " > contract.hex`";
  return "run `solc --combined-json "
         "abi,bin,bin-runtime,srcmap,srcmap-runtime " +
         source + " > combined.json`";
}

Error InputReader::readFolder(StringRef folder) {
  ProjectFiles files = ProjectFiles::list(folder);
  for (const auto &[path, cause] : files.unreadable)
    if (!isExcluded(path))
      inputs.unreadable.push_back(toString(fileError(path, cause)));
  inputs.folders.push_back(folder.str());
  rebuild = buildAdvice(files);

  // The later kinds repeat the earlier, or hold old compilations.
  std::set<std::string> earlier = std::exchange(names, {});
  for (const auto *kind : {&files.json, &files.hex, &files.buildInfo})
    if (names.empty())
      for (const std::string &path : *kind)
        if (!isExcluded(path))
          readProjectFile(path);
  if (names.empty() && !inputs.unreadable.empty())
    return createStringError(inputs.unreadable.back());
  if (names.empty())
    return fileError(folder, files.sources.empty()
                                 ? "holds no compiled contract and no source"
                                 : "holds no compiled contract; " + rebuild);
  names.merge(earlier);
  if (options.contracts.empty())
    warnOfMissing(files, folder);
  return Error::success();
}

Expected<Inputs> InputReader::read(ArrayRef<std::string> paths) {
  for (StringRef glob : options.excludes)
    if (Error error = GlobPattern::create(glob.rtrim('/'))
                          .moveInto(excludes.emplace_back()))
      return createStringError("cannot exclude '" + glob +
                               "': " + toString(std::move(error)));

  for (const std::string &path : paths)
    if (Error error =
            sys::fs::is_directory(path) ? readFolder(path) : readFile(path))
      return error;

  for (const std::string &name : options.contracts)
    if (!names.contains(name))
      return fileError(join(paths, ", "), "holds no contract named '" + name +
                                              "', only " + join(names, ", "));
  if (inputs.artifacts.empty())
    return fileError(join(paths, ", "),
                     "every contract is excluded, or is a test, a mock, a "
                     "library or a dependency; --contract picks one of " +
                         join(names, ", "));
  return std::move(inputs);
}

Expected<Inputs> vetsc::readInputs(ArrayRef<std::string> paths,
                                   const InputOptions &options) {
  return InputReader(options).read(paths);
}
