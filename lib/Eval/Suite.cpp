//===- Suite.cpp - Faulty and patched programs, with their labels ---------===//

#include "lib/Eval/Suite.h"

#include "lib/Input/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

std::vector<StringRef> Pair::linesOnlyIn(const Case &own) const {
  StringSet<> shared = {""};
  for (StringRef line : split(twinOf(own).source, '\n'))
    shared.insert(line.trim());
  std::vector<StringRef> lines;
  for (StringRef line : split(own.source, '\n'))
    if (!shared.contains(line.trim()))
      lines.push_back(line.trim());
  return lines;
}

namespace {
/// Keeps the first mistake, and reads on with empty values.
class ManifestReader {
public:
  explicit ManifestReader(StringRef folder) : folder(folder) {}

  Suite readSuite(Json manifest);

  std::string mistake;

private:
  void fail(const Twine &what);
  std::string readField(Json object, StringRef key);
  std::string readSource(Json object);
  Case readCase(Json json, bool isFaulty);
  Pair readPair(Json json, Json rules);

  StringRef folder;
  std::string where;
};
} // namespace

void ManifestReader::fail(const Twine &what) {
  if (mistake.empty())
    mistake = (where + what).str();
}

std::string ManifestReader::readField(Json object, StringRef key) {
  if (object[key].string().empty())
    fail("\"" + key + "\" must be a string that is not empty");
  return object[key].string().str();
}

/// Sources are sent to an endpoint, so a suite from elsewhere must not be able
/// to name the user's other files.
std::string ManifestReader::readSource(Json object) {
  std::string file = readField(object, "file");
  SmallString<128> root, path;
  sys::fs::real_path(folder, root);
  if (std::error_code error = sys::fs::real_path(folder + "/" + file, path))
    fail(file + ": " + StringRef(error.message()).lower());
  else if (!path.starts_with((root + "/").str()))
    fail(file + ": the file is outside the suite's folder");
  else if (auto text = readText(path))
    return (*text)->getBuffer().str();
  else
    fail(toString(text.takeError()));
  return "";
}

Case ManifestReader::readCase(Json json, bool isFaulty) {
  Case result{readField(json, "file"), readSource(json),
              readField(json, "reason"), isFaulty};
  for (Json variant : json["variants"].elements())
    result.variants.push_back(
        {readField(variant, "augmentation"), readSource(variant)});
  return result;
}

Pair ManifestReader::readPair(Json json, Json rules) {
  Pair pair;
  std::string id = readField(json, "rule");
  if (!rules[id])
    fail("\"rules\" does not define " + id);
  pair.rule = {id, readField(rules[id], "name"),
               readField(rules[id], "definition")};
  pair.difficulty = json["difficulty"] ? readField(json, "difficulty") : "any";
  for (Json version : json["compilers"].elements()) {
    if (!version.isString())
      fail("each of \"compilers\" must be a string, such as \"0.8\"");
    pair.compilers.push_back(version.string().str());
  }
  if (!json["faulty"] || !json["patched"])
    fail("a pair needs both \"faulty\" and \"patched\"");
  pair.faulty = readCase(json["faulty"], true);
  pair.patched = readCase(json["patched"], false);
  return pair;
}

Suite ManifestReader::readSuite(Json manifest) {
  Suite suite{readField(manifest, "language"),
              manifest["labels"].string().str()};
  for (Json pair : manifest["pairs"].elements()) {
    where = "pair " + utostr(suite.pairs.size() + 1) + ": ";
    suite.pairs.push_back(readPair(pair, manifest["rules"]));
  }
  if (suite.pairs.empty())
    fail("\"pairs\" must list at least one pair");
  return suite;
}

Expected<JsonDocument> eval::readJson(StringRef path) {
  auto text = readText(path);
  if (!text)
    return text.takeError();
  Expected<JsonDocument> document = JsonDocument::parse((*text)->getBuffer());
  if (!document)
    return fileError(path, toString(document.takeError()));
  return document;
}

Expected<Suite> Suite::load(StringRef folder) {
  std::string path = (folder.rtrim('/') + "/manifest.json").str();
  Expected<JsonDocument> manifest = readJson(path);
  if (!manifest)
    return manifest.takeError();
  ManifestReader reader(folder);
  Suite suite = reader.readSuite(manifest->root());
  if (!reader.mistake.empty())
    return fileError(path, reader.mistake);
  return suite;
}
