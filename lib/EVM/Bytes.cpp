//===- Bytes.cpp - byte strings and their hexadecimal text ----------------===//

#include "lib/EVM/Bytes.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>

using namespace llvm;
using namespace vetsc;

std::string vetsc::toHexText(BytesRef bytes) {
  return "0x" + toHex(bytes, /*LowerCase=*/true);
}

std::optional<Bytes> vetsc::parseHexText(StringRef text) {
  text.consume_front("0x");
  std::string bytes;
  if (text.size() % 2 || !tryGetFromHex(text, bytes))
    return std::nullopt;
  return Bytes(bytes.begin(), bytes.end());
}

void vetsc::copyPadded(MutableArrayRef<uint8_t> out, BytesRef bytes,
                       uint64_t offset) {
  BytesRef present = bytes.drop_front(std::min<uint64_t>(offset, bytes.size()))
                         .take_front(out.size());
  std::fill(std::copy(present.begin(), present.end(), out.begin()), out.end(),
            0);
}

Word vetsc::readWord(BytesRef bytes, uint64_t offset, unsigned size) {
  std::array<uint8_t, Word::numBytes> padded = {};
  copyPadded(MutableArrayRef<uint8_t>(padded).take_back(size), bytes, offset);
  return Word::fromBytes(padded);
}

void vetsc::appendWord(Bytes &bytes, const Word &word, unsigned size) {
  std::array<uint8_t, Word::numBytes> all = word.toBytes();
  bytes.insert(bytes.end(), all.end() - size, all.end());
}
