//===- Records.cpp - What toolchains record of deployments ----------------===//

#include "lib/Link/Records.h"

#include "lib/Input/Json.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::link;

static void addRecord(std::vector<Record> &records, StringRef name,
                      Json address, Json arguments) {
  std::optional<Address> parsed = parseAddress(address.string());
  if (!parsed || name.empty())
    return;
  Record &record = records.emplace_back(name.str(), *parsed);
  for (Json argument : arguments.elements())
    record.arguments.push_back(parseAddress(argument.string()).value_or(0));
}

void Records::readArtifact(StringRef path, StringRef name) {
  if (!path.ends_with(".json") || !paths.insert(path).second)
    return;
  JsonCache cache;
  Json file = cache.read(path);
  for (auto [chain, network] : file["networks"].members())
    addRecord(records, name, network["address"], Json());
  addRecord(records, name, file["address"], file["args"]);
}

void Records::readBroadcast(StringRef path) {
  JsonCache cache;
  for (Json transaction : cache.read(path)["transactions"].elements())
    if (transaction["transactionType"].string().starts_with("CREATE"))
      addRecord(records, transaction["contractName"].string(),
                transaction["contractAddress"], transaction["arguments"]);
}

void Records::readBroadcastsAbove(StringRef path) {
  // An artifact is PROJECT/out/FILE.sol/NAME.json.
  SmallString<128> folder = sys::path::parent_path(path);
  sys::path::append(folder, "..", "..", "broadcast");
  if (!path.ends_with(".json") || !paths.insert(folder).second)
    return;
  std::vector<std::string> found;
  std::error_code error;
  for (sys::fs::recursive_directory_iterator entry(folder, error, false), end;
       !error && entry != end; entry.increment(error))
    if (sys::path::filename(entry->path()) == "run-latest.json" &&
        !StringRef(entry->path()).contains("/dry-run/"))
      found.push_back(entry->path());
  llvm::sort(found);
  for (const std::string &broadcast : found)
    readBroadcast(broadcast);
}

/// The one name that `nameIn` gives for some records, or nothing.
static StringRef findOnly(ArrayRef<Record> records,
                          function_ref<StringRef(const Record &)> nameIn) {
  StringRef only;
  for (const Record &record : records) {
    StringRef name = nameIn(record);
    if (!name.empty() && !only.empty() && name != only)
      return {};
    only = name.empty() ? only : name;
  }
  return only;
}

StringRef Records::nameOf(const Address &address) const {
  return findOnly(records, [&](const Record &record) {
    return record.address == address ? record.name : StringRef();
  });
}

StringRef Records::nameOfArgument(StringRef name, size_t index) const {
  return findOnly(records, [&](const Record &record) {
    return record.name == name && index < record.arguments.size()
               ? nameOf(record.arguments[index])
               : StringRef();
  });
}
