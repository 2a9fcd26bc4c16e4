//===- Word.cpp - the EVM's 256-bit machine word --------------------------===//

#include "lib/EVM/Word.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <cassert>
#include <random>

using namespace llvm;
using namespace llvm::support::endian;

namespace vetsc {

Word::Word(const APInt &value) {
  std::copy_n(value.getRawData(), std::min(value.getNumWords(), numLimbs),
              limbs.begin());
}

Word Word::fromBytes(ArrayRef<uint8_t> bytes) {
  assert(bytes.size() <= numBytes && "too many bytes for a word");
  std::array<uint8_t, numBytes> padded = {};
  std::ranges::copy(bytes, padded.end() - bytes.size());
  Word word;
  for (size_t i = 0; i < numLimbs; ++i)
    word.limbs[numLimbs - 1 - i] = read64be(&padded[8 * i]);
  return word;
}

std::optional<Word> Word::parse(StringRef text) {
  unsigned radix = text.consume_front("0x") ? 16 : 10;
  APInt value;
  if (text.size() > numBits || text.getAsInteger(radix, value) ||
      value.getActiveBits() > numBits)
    return std::nullopt;
  return Word(value);
}

std::array<uint8_t, Word::numBytes> Word::toBytes() const {
  std::array<uint8_t, numBytes> bytes;
  for (size_t i = 0; i < numLimbs; ++i)
    write64be(&bytes[8 * i], limbs[numLimbs - 1 - i]);
  return bytes;
}

std::string Word::toHex(unsigned minDigits) const {
  std::string digits = llvm::toHex(toBytes(), /*LowerCase=*/true);
  unsigned wanted = std::max(minDigits, (activeBits() + 3) / 4);
  return "0x" + StringRef(digits).take_back(wanted).str();
}

std::string Word::toDecimal() const {
  return fitsIn64() ? utostr(low64())
                    : toString(toAPInt(), 10, /*Signed=*/false);
}

Word operator/(const Word &a, const Word &b) {
  if (b.isZero() || a < b)
    return 0;
  if (a.fitsIn64())
    return a.low64() / b.low64();
  // Unoptimised code unpacks storage by dividing by powers of two.
  if (b.isPowerOf2())
    return a >> b.countTrailingZeros();
  return Word(a.toAPInt().udiv(b.toAPInt()));
}

Word operator%(const Word &a, const Word &b) {
  return b.isZero() ? Word() : a - a / b * b;
}

raw_ostream &operator<<(raw_ostream &os, const Word &word) {
  return os << (word.fitsIn64() ? word.toDecimal() : word.toHex());
}

} // namespace vetsc

vetsc::Word DenseMapInfo<vetsc::Word>::drawWord() {
  std::random_device device;
  vetsc::Word word;
  for (unsigned bits = 0; bits < vetsc::Word::numBits; bits += 32)
    word = word << 32 | device();
  return word;
}
