//===- SourceMap.cpp - From solc's source maps to lines and columns -------===//

#include "lib/Input/SourceMap.h"

#include "lib/EVM/Opcodes.h"
#include "llvm/ADT/StringExtras.h"

#include <algorithm>

using namespace llvm;
using namespace vetsc;

namespace {
/// Turns offsets in one file into positions.
class LineTable {
public:
  LineTable(uint32_t file, StringRef text) : file(file), size(text.size()) {
    for (size_t end = text.find('\n'); end != StringRef::npos;
         end = text.find('\n', end + 1))
      starts.push_back(end + 1);
  }

  SourceMap::Position locate(int64_t offset) const {
    if (offset < 0 || uint64_t(offset) >= size)
      return {};
    auto next = std::upper_bound(starts.begin(), starts.end(), size_t(offset));
    return {file, uint32_t(next - starts.begin()),
            uint32_t(offset - next[-1] + 1)};
  }

private:
  uint32_t file;
  size_t size;
  std::vector<size_t> starts{0};
};
} // namespace

std::optional<int64_t> vetsc::fileNumberOf(StringRef entry) {
  StringRef field = entry.split(':').second.split(':').second.split(':').first;
  int64_t number = 0;
  return field.getAsInteger(10, number) ? std::nullopt : std::optional(number);
}

void vetsc::collectFileNumbers(StringRef map, std::set<int64_t> &numbers) {
  for (StringRef entry : split(map, ';'))
    if (std::optional<int64_t> number = fileNumberOf(entry))
      numbers.insert(*number);
}

SourceMap vetsc::decodeSourceMap(StringRef map, BytesRef code,
                                 const SourceFiles &sources) {
  SourceMap result;
  if (map.empty() || sources.empty())
    return result;
  result.positions.resize(code.size());

  std::map<int64_t, LineTable> tables;
  int64_t start = -1, file = -1;
  for (size_t pc = 0; pc < code.size() && !map.empty();
       pc += 1 + immediateSize(Opcode(code[pc]))) {
    StringRef entry;
    std::tie(entry, map) = map.split(';');
    // An empty field repeats the one before, and a failed parse changes
    // nothing.
    entry.split(':').first.getAsInteger(10, start);
    file = fileNumberOf(entry).value_or(file);

    auto source = sources.find(file);
    if (source == sources.end())
      continue;
    auto [table, added] =
        tables.try_emplace(file, result.files.size(), source->second.text);
    if (added)
      result.files.push_back(source->second.path);
    result.positions[pc] = table->second.locate(start);
  }
  return result;
}
