//===- Artifact.cpp - Reading contracts from every kind of file -----------===//

#include "lib/Input/Artifact.h"

#include "lib/Input/AbiJson.h"
#include "lib/Input/Hex.h"
#include "lib/Input/SourceTree.h"
#include "lib/Input/Sources.h"
#include "lib/Input/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace vetsc;

char NoCodeError::ID;

void Artifact::setQualifiedName(StringRef qualifiedName) {
  auto [file, contract] = qualifiedName.rsplit(':');
  name = contract.empty() ? sys::path::stem(file) : contract;
  sourcePath = projectRelativePath(file);
}

const AbiFunction *Artifact::findFunction(uint32_t selector) const {
  if (abi)
    for (const AbiFunction &function : *abi)
      if (function.kind == AbiFunction::Kind::Function &&
          function.selector == selector)
        return &function;
  return nullptr;
}

const AbiFunction *Artifact::findFunction(AbiFunction::Kind kind) const {
  if (abi)
    for (const AbiFunction &function : *abi)
      if (function.kind == kind)
        return &function;
  return nullptr;
}

namespace {
/// Reads the contracts of one file.
class FileReader {
public:
  FileReader(StringRef path, ArtifactFilter wanted, JsonCache &cache)
      : path(path), wanted(wanted), cache(cache) {}

  Expected<std::vector<Artifact>> read(StringRef text);

private:
  Error readJson(StringRef text);
  Error readContract(const ContractJson &contract, const Twine &qualifiedName);
  Error readListing(StringRef text);
  Error readHex(StringRef text);
  void add(Artifact artifact, const ContractJson *contract = nullptr);

  StringRef path;
  ArtifactFilter wanted;
  JsonCache &cache;
  std::vector<Artifact> artifacts;
  /// What to say if no contract has code; empty once one has.
  StringRef whyNoCode = "holds no bytecode";
};
} // namespace

void FileReader::add(Artifact artifact, const ContractJson *contract) {
  if (artifact.code.empty() && artifact.deployedCode.empty())
    return;
  whyNoCode = "";
  artifact.paths = {path.str()};
  if (artifact.name.empty())
    artifact.name = path == "-" ? "stdin" : sys::path::stem(path);
  if (wanted && !wanted(artifact))
    return;
  if (contract)
    attachSources(artifact, *contract, cache);
  if (artifact.code.empty()) {
    artifact.code = std::exchange(artifact.deployedCode, {});
    artifact.codeMap = artifact.deployedMap;
  }
  artifacts.push_back(std::move(artifact));
}

static void readName(Artifact &artifact, const ContractJson &contract) {
  Json fields = contract.fields;
  artifact.name = fields.firstOf({"contractName", "contract_name"}).string();
  artifact.sourcePath = projectRelativePath(
      fields.firstOf({"sourceName", "sourcePath"}).string());
  if (!artifact.sourcePath.empty())
    return;
  JsonDocument storage;
  for (auto [file, name] :
       contract.metadata(storage)["settings"]["compilationTarget"].members())
    artifact.setQualifiedName((file + ":" + name.string()).str());
}

Error FileReader::readContract(const ContractJson &contract,
                               const Twine &qualifiedName) {
  Artifact artifact;
  if (qualifiedName.isTriviallyEmpty())
    readName(artifact, contract);
  else
    artifact.setQualifiedName(qualifiedName.str());
  if (Error error = parseCode(contract.code()).moveInto(artifact.code))
    return error;
  if (Error error =
          parseCode(contract.deployedCode()).moveInto(artifact.deployedCode))
    return error;
  if (artifact.code.empty() && artifact.deployedCode.empty())
    return Error::success();
  if (Json abi = contract.fields.firstOf({"abi", "interface"}))
    if (Error error = parseAbi(abi).moveInto(artifact.abi))
      return error;
  add(std::move(artifact), &contract);
  return Error::success();
}

Error FileReader::readJson(StringRef text) {
  Expected<JsonDocument> document = JsonDocument::parse(text);
  if (!document)
    return document.takeError();
  Json file = document->root();

  if (file["jsonrpc"]) {
    if (Json failure = file["error"])
      return createStringError("the node answered with an error: " +
                               failure["message"].string());
    whyNoCode = "the node's answer holds no code; the account is no contract";
    return readHex(file["result"].string());
  }
  if (file.isArray())
    whyNoCode = "holds a list, such as an ABI, and no bytecode";
  else if (file["abi"])
    whyNoCode = "the artifact has no bytecode, as is so for an interface or an "
                "abstract contract";

  // Standard JSON lists contracts by file and then by name; combined JSON by
  // "file:name".
  Json contracts = (file["output"] ? file["output"] : file)["contracts"];
  for (auto [key, value] : contracts.members()) {
    if (Error error = readContract({value, file}, key))
      return error;
    for (auto [name, fields] : value.members())
      if (fields["evm"])
        if (Error error = readContract({fields, file}, key + ":" + name))
          return error;
  }
  return readContract({file, file}, Twine());
}

Error FileReader::readListing(StringRef text) {
  Expected<std::vector<Artifact>> listed = parseSolcListing(text);
  if (!listed)
    return listed.takeError();
  for (Artifact &artifact : *listed)
    add(std::move(artifact));
  return Error::success();
}

Error FileReader::readHex(StringRef text) {
  Artifact artifact;
  if (Error error = parseCode(text).moveInto(artifact.code))
    return error;
  // `solc --bin --abi -o DIR` writes the two side by side.
  if (StringRef stem = path; stem.consume_back(".bin"))
    if (auto abi = expectedToOptional(readText((stem + ".abi").str())))
      if (Error error = parseAbi((*abi)->getBuffer()).moveInto(artifact.abi))
        return error;
  add(std::move(artifact));
  return Error::success();
}

Expected<std::vector<Artifact>> FileReader::read(StringRef text) {
  if (path.ends_with(".sol") || path.ends_with(".vy"))
    return fileError(path,
                     "is source code; vetsc reads what the compiler makes "
                     "of it, so name its artifact or its project folder");
  StringRef start = text.ltrim();
  bool isJson = start.starts_with("{") || start.starts_with("[") ||
                (path.ends_with(".json") && text.contains('{'));
  Error error = isJson                ? readJson(text)
                : isSolcListing(text) ? readListing(text)
                                      : readHex(text);
  if (error)
    return fileError(path, toString(std::move(error)));
  if (!whyNoCode.empty())
    return make_error<NoCodeError>(path + ": " + whyNoCode,
                                   inconvertibleErrorCode());
  return std::move(artifacts);
}

Expected<std::vector<Artifact>> vetsc::parseArtifacts(StringRef text,
                                                      StringRef path,
                                                      ArtifactFilter wanted,
                                                      JsonCache *cache) {
  JsonCache own;
  return FileReader(path, wanted, cache ? *cache : own).read(text);
}

Expected<std::vector<Artifact>> vetsc::readArtifacts(StringRef path,
                                                     ArtifactFilter wanted) {
  auto buffer = readText(path);
  if (!buffer)
    return buffer.takeError();
  return parseArtifacts((*buffer)->getBuffer(), path, wanted);
}
