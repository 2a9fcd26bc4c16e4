//===- Sources.cpp - Where each toolchain keeps source maps and sources ---===//

#include "lib/Input/Sources.h"

#include "lib/EVM/Keccak.h"
#include "lib/Input/SourceMap.h"
#include "lib/Input/SourceTree.h"
#include "lib/Input/Text.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
using namespace vetsc;

/// solc nests code in "evm", and Remix in "data".
static Json codeField(Json fields, std::initializer_list<StringRef> keys) {
  for (Json holder : {fields, fields["evm"], fields["data"]})
    if (Json field = holder.firstOf(keys))
      return field;
  return {};
}

static StringRef hexOf(Json field) {
  return field.isString() ? field.string()
                          : field.firstOf({"object", "bytecode"}).string();
}

StringRef ContractJson::code() const {
  return hexOf(codeField(fields, {"bytecode", "unlinked_binary", "bin",
                                  "deploymentBytecode", "object"}));
}

StringRef ContractJson::deployedCode() const {
  return hexOf(codeField(fields, {"deployedBytecode", "bin-runtime",
                                  "runtimeBytecode", "bytecode_runtime"}));
}

StringRef ContractJson::codeMap() const {
  Json map = fields.firstOf({"sourceMap", "srcmap"});
  return (map ? map : codeField(fields, {"bytecode"})["sourceMap"]).string();
}

StringRef ContractJson::deployedMap() const {
  Json map = fields.firstOf({"deployedSourceMap", "srcmap-runtime"});
  return (map ? map : codeField(fields, {"deployedBytecode"})["sourceMap"])
      .string();
}

Json ContractJson::metadata(JsonDocument &storage) const {
  Json metadata = fields["metadata"];
  if (!metadata.isString())
    return metadata;
  storage = JsonDocument::parseIfValid(metadata.string());
  return storage.root();
}

/// Git changes line endings between the machine that compiled and this one.
static std::string withLineEnding(StringRef text, StringRef ending) {
  SmallVector<StringRef> lines;
  text.split(lines, '\n');
  for (StringRef &line : lines)
    line.consume_back("\r");
  return join(lines, ending);
}

static std::optional<std::string> readSource(StringRef path) {
  auto buffer = expectedToOptional(readText(path));
  return buffer ? std::optional((*buffer)->getBuffer().str()) : std::nullopt;
}

namespace {
/// Collects the sources of one artifact, each as it was compiled.
class SourceCollector {
public:
  SourceCollector(Artifact &artifact, JsonCache &cache)
      : artifact(artifact), cache(cache), tree(artifact.paths.front()) {}

  void attach(const ContractJson &contract);

private:
  bool attachFromHardhat(const ContractJson &contract);
  void addCompiled(int64_t id, StringRef name, StringRef text);
  void addFromDisk(int64_t id, StringRef name, Json metadata);
  void addTruffleSources(Json fields);
  void addBuildInfoSources(Json input, Json output);
  void addListedSources(const ContractJson &contract);
  void addFoundrySources(int64_t ownId, Json metadata);
  void noteUsedFiles(const ContractJson &contract);
  void decodeMaps(const ContractJson &contract);

  Artifact &artifact;
  JsonCache &cache;
  SourceTree tree;
  /// A compilation also holds files that gave this contract no code.
  std::set<int64_t> used;
  SourceFiles sources;
  std::set<std::string> visited;
};
} // namespace

void SourceCollector::addCompiled(int64_t id, StringRef name, StringRef text) {
  // Hardhat 3 puts a project's own files under this name.
  name.consume_front("project/");
  bool isOwn = projectRelativePath(name) == artifact.sourcePath;
  if (!isOwn && !used.contains(id))
    return;
  std::optional<std::string> path = tree.findSource(name);
  sources[id] = {path.value_or(projectRelativePath(name)), text.str()};
  if (!path)
    return;
  if (auto now = readSource(*path);
      now && withLineEnding(*now, "\n") != withLineEnding(text, "\n"))
    artifact.changedSources.push_back(*path);
}

void SourceCollector::addFromDisk(int64_t id, StringRef name, Json metadata) {
  if (!used.contains(id) && projectRelativePath(name) != artifact.sourcePath)
    return;
  Json described = metadata["sources"][name];
  if (metadata && !described)
    return;
  std::optional<std::string> path = tree.findSource(name);
  std::optional<std::string> text = path ? readSource(*path) : std::nullopt;
  if (!text)
    return;
  std::optional<Word> hash = Word::parse(described["keccak256"].string());
  for (const std::string &candidate :
       {*text, withLineEnding(*text, "\n"), withLineEnding(*text, "\r\n")})
    if (!hash || keccak(candidate) == *hash) {
      sources[id] = {*path, candidate};
      return;
    }
  artifact.changedSources.push_back(*path);
}

/// The number of an artifact's own source. A node's "src" is
/// "start:length:file", and so is the first entry of a map, which stands for
/// the whole contract.
static std::optional<int64_t> ownFileNumber(Json fields) {
  Json range = fields["ast"] ? fields["ast"]["src"] : fields["sourceMap"];
  return fileNumberOf(range.string().split(';').first);
}

/// An artifact of Truffle or Brownie holds its own source. Those it imports are
/// in the artifacts beside it, if these come from the same compilation.
void SourceCollector::addTruffleSources(Json fields) {
  std::optional<int64_t> id = ownFileNumber(fields);
  if (!id || sources.contains(*id))
    return;
  addCompiled(*id, fields["sourcePath"].string(), fields["source"].string());

  for (Json node : fields["ast"]["nodes"].elements()) {
    if (node["nodeType"].string() != "ImportDirective")
      continue;
    StringRef stem = sys::path::stem(node["absolutePath"].string());
    // An interface has no code to locate.
    if (stem.size() > 1 && stem[0] == 'I' && isUpper(stem[1]))
      continue;
    SmallString<128> path(sys::path::parent_path(artifact.paths.front()));
    sys::path::append(path, stem + ".json");
    if (!visited.insert(path.str().str()).second)
      continue;
    Json sibling = cache.read(path);
    if (sibling["ast"]["id"].integer() == node["sourceUnit"].integer())
      addTruffleSources(sibling);
  }
}

void SourceCollector::addBuildInfoSources(Json input, Json output) {
  for (auto [name, source] : output["sources"].members())
    if (std::optional<int64_t> id = source["id"].integer())
      addCompiled(*id, name, input["sources"][name]["content"].string());
}

/// solc and Foundry give only the names of the sources.
void SourceCollector::addListedSources(const ContractJson &contract) {
  JsonDocument storage;
  Json metadata = contract.metadata(storage);
  for (auto [name, source] : contract.file["sources"].members())
    if (std::optional<int64_t> id = source["id"].integer())
      addFromDisk(*id, name, metadata);
  for (auto [id, name] : enumerate(contract.file["sourceList"].elements()))
    addFromDisk(id, name.string(), metadata);
  if (std::optional<int64_t> id = contract.fields["id"].integer())
    addFoundrySources(*id, metadata);
}

/// Foundry numbers an artifact's own source. Its build-info numbers the others,
/// but an artifact does not name its compilation, so a number is taken only if
/// all that could be the one agree on it.
void SourceCollector::addFoundrySources(int64_t ownId, Json metadata) {
  std::vector<Json> numberings;
  for (const std::string &path : tree.list("build-info"))
    if (Json paths = cache.read(path)["source_id_to_path"];
        paths[itostr(ownId)].string() == artifact.sourcePath)
      numberings.push_back(paths);
  addFromDisk(ownId, artifact.sourcePath, metadata);
  for (int64_t id : used) {
    auto pathIn = [&](Json paths) { return paths[itostr(id)].string(); };
    if (id != ownId && !numberings.empty() &&
        all_equal(map_to_vector(numberings, pathIn)))
      addFromDisk(id, pathIn(numberings.front()), metadata);
  }
}

void SourceCollector::noteUsedFiles(const ContractJson &contract) {
  collectFileNumbers(contract.codeMap(), used);
  collectFileNumbers(contract.deployedMap(), used);
}

void SourceCollector::decodeMaps(const ContractJson &contract) {
  artifact.codeMap =
      decodeSourceMap(contract.codeMap(), artifact.code, sources);
  artifact.deployedMap =
      decodeSourceMap(contract.deployedMap(), artifact.deployedCode, sources);
}

/// Hardhat keeps maps and sources in a build-info file. Version 2 names it in
/// a file beside the artifact; version 3 splits it into input and output.
bool SourceCollector::attachFromHardhat(const ContractJson &contract) {
  if (!contract.fields["_format"].string().starts_with("hh"))
    return false;
  std::string id = contract.fields["buildInfoId"].string().str();
  if (id.empty()) {
    SmallString<128> path(artifact.paths.front());
    sys::path::replace_extension(path, "dbg.json");

    id = sys::path::stem(cache.read(path)["buildInfo"].string(),
                         sys::path::Style::windows);
  }
  auto read = [&](StringRef extension) {
    auto path = tree.find(("build-info/" + id + extension).str());
    return path ? cache.read(*path) : Json();
  };
  Json info = read(".json"), split = read(".output.json");
  Json output = (split ? split : info)["output"];
  Json file = contract.fields.firstOf({"inputSourceName", "sourceName"});
  ContractJson compiled{output["contracts"][file.string()][artifact.name]};
  if (!compiled.code().empty() && contract.code().ends_with(compiled.code())) {
    noteUsedFiles(compiled);
    addBuildInfoSources(info["input"], output);
    decodeMaps(compiled);
  }
  return true;
}

void SourceCollector::attach(const ContractJson &contract) {
  if (attachFromHardhat(contract))
    return;
  noteUsedFiles(contract);
  if (contract.fields["source"].isString())
    addTruffleSources(contract.fields);
  else if (contract.file["input"])
    addBuildInfoSources(contract.file["input"], contract.file["output"]);
  else
    addListedSources(contract);
  decodeMaps(contract);
}

void vetsc::attachSources(Artifact &artifact, const ContractJson &contract,
                          JsonCache &cache) {
  SourceCollector(artifact, cache).attach(contract);
}
