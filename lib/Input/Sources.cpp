//===- Sources.cpp - Where each toolchain keeps source maps and sources ---===//

#include "lib/Input/Sources.h"

#include "lib/EVM/Keccak.h"
#include "lib/Input/SourceMap.h"
#include "lib/Input/SourceTree.h"
#include "lib/Input/Text.h"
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
  explicit SourceCollector(Artifact &artifact)
      : artifact(artifact), tree(artifact.paths.front()) {}

  void attach(const ContractJson &contract);

private:
  bool attachFromHardhat(const ContractJson &contract);
  void addCompiled(int64_t id, StringRef name, StringRef text);
  void addFromDisk(int64_t id, StringRef name, Json metadata);
  void addTruffleSources(Json fields);
  void addBuildInfoSources(Json input, Json output);
  void addListedSources(const ContractJson &contract);
  void decodeMaps(const ContractJson &contract);

  Artifact &artifact;
  SourceTree tree;
  SourceFiles sources;
  std::set<std::string> visited;
};
} // namespace

void SourceCollector::addCompiled(int64_t id, StringRef name, StringRef text) {
  // Hardhat 3 puts a project's own files under this name.
  name.consume_front("project/");
  std::optional<std::string> path = tree.findSource(name);
  sources[id] = {path.value_or(projectRelativePath(name)), text.str()};
  // A compilation also holds files that this contract never imports.
  if (!path || projectRelativePath(name) != artifact.sourcePath)
    return;
  if (auto now = readSource(*path);
      now && withLineEnding(*now, "\n") != withLineEnding(text, "\n"))
    artifact.changedSources.push_back(*path);
}

void SourceCollector::addFromDisk(int64_t id, StringRef name, Json metadata) {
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

/// A node's "src" is "start:length:file".
static std::optional<int64_t> fileNumberOf(Json node) {
  int64_t id = 0;
  return node["src"].string().rsplit(':').second.getAsInteger(10, id)
             ? std::nullopt
             : std::optional(id);
}

/// An artifact of Truffle or Brownie holds its own source. Those it imports are
/// in the artifacts beside it, if these come from the same compilation.
void SourceCollector::addTruffleSources(Json fields) {
  std::optional<int64_t> id = fileNumberOf(fields["ast"]);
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
    JsonDocument sibling = JsonDocument::readIfPresent(path);
    if (sibling.root()["ast"]["id"].integer() == node["sourceUnit"].integer())
      addTruffleSources(sibling.root());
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
  // Foundry numbers an artifact's own source. Its build-info numbers the
  // others, but does not say which compilation an artifact belongs to.
  if (std::optional<int64_t> id = contract.fields["id"].integer())
    addFromDisk(*id, artifact.sourcePath, metadata);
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
    JsonDocument debug = JsonDocument::readIfPresent(path);
    id = sys::path::stem(debug.root()["buildInfo"].string(),
                         sys::path::Style::windows);
  }
  auto read = [&](StringRef extension) {
    auto path = tree.find(("build-info/" + id + extension).str());
    return path ? JsonDocument::readIfPresent(*path) : JsonDocument();
  };
  JsonDocument info = read(".json"), split = read(".output.json");
  Json output = (split.root() ? split : info).root()["output"];
  Json file = contract.fields.firstOf({"inputSourceName", "sourceName"});
  ContractJson compiled{output["contracts"][file.string()][artifact.name]};
  if (!compiled.code().empty() && contract.code().ends_with(compiled.code())) {
    addBuildInfoSources(info.root()["input"], output);
    decodeMaps(compiled);
  }
  return true;
}

void SourceCollector::attach(const ContractJson &contract) {
  if (attachFromHardhat(contract))
    return;
  if (contract.fields["source"].isString())
    addTruffleSources(contract.fields);
  else if (contract.file["input"])
    addBuildInfoSources(contract.file["input"], contract.file["output"]);
  else
    addListedSources(contract);
  decodeMaps(contract);
}

void vetsc::attachSources(Artifact &artifact, const ContractJson &contract) {
  SourceCollector(artifact).attach(contract);
}
