//===- Word.h - the EVM's 256-bit machine word ----------------------------===//

#ifndef VETSC_LIB_EVM_WORD_H
#define VETSC_LIB_EVM_WORD_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace vetsc {

/// An unsigned integer modulo 2^256. Unlike an llvm::APInt of that width it
/// never allocates, which the lifter and the interpreter depend on for speed.
class Word {
  // Clang needs this defined before the constant expressions that use it.
  template <typename Function>
  static constexpr Word zip(const Word &a, const Word &b, Function function) {
    Word result;
    for (unsigned i = 0; i < numLimbs; ++i)
      result.limbs[i] = function(a.limbs[i], b.limbs[i]);
    return result;
  }

public:
  static constexpr unsigned numBits = 256;
  static constexpr unsigned numBytes = 32;
  static constexpr unsigned numLimbs = 4;

  constexpr Word() = default;
  constexpr Word(uint64_t value) : limbs{value, 0, 0, 0} {}
  /// Zero-extends or truncates `value`.
  explicit Word(const llvm::APInt &value);

  /// The word whose lowest `count` bits are set, for a count from 0 to 256.
  static constexpr Word lowBits(unsigned count) {
    return (Word(1) << count) - 1;
  }
  static constexpr Word allOnes() { return ~Word(); }

  /// Reads at most 32 big-endian bytes as a number.
  static Word fromBytes(llvm::ArrayRef<uint8_t> bytes);
  /// Reads a decimal number, or a hexadecimal one after "0x", below 2^256.
  static std::optional<Word> parse(llvm::StringRef text);

  llvm::APInt toAPInt() const { return llvm::APInt(numBits, limbs); }
  /// Big-endian, as in memory and calldata.
  std::array<uint8_t, numBytes> toBytes() const;
  /// "0x" and lower-case digits, padded with zeros to `minDigits`.
  std::string toHex(unsigned minDigits = 1) const;
  std::string toDecimal() const;

  /// Limb 0 is the least significant.
  constexpr uint64_t limb(unsigned index) const { return limbs[index]; }
  constexpr uint64_t low64() const { return limbs[0]; }
  constexpr bool fitsIn64() const { return !(limbs[1] | limbs[2] | limbs[3]); }
  /// The value, or `limit` if that is less.
  constexpr uint64_t limitedTo(uint64_t limit = UINT64_MAX) const {
    return fitsIn64() && limbs[0] < limit ? limbs[0] : limit;
  }

  constexpr bool isZero() const { return fitsIn64() && !limbs[0]; }
  constexpr bool isAllOnes() const { return (~*this).isZero(); }
  constexpr bool isNegative() const { return bit(numBits - 1); }
  constexpr bool isPowerOf2() const { return popCount() == 1; }
  /// Whether the word is `lowBits(n)` for some n above zero.
  constexpr bool isMask() const {
    return !isZero() && (*this & (*this + 1)).isZero();
  }
  constexpr bool bit(unsigned index) const {
    return (limbs[index / 64] >> (index % 64)) & 1;
  }

  /// The number of bits up to and including the highest one that is set.
  constexpr unsigned activeBits() const {
    for (unsigned i = numLimbs; i-- > 0;)
      if (limbs[i])
        return (i + 1) * 64 - std::countl_zero(limbs[i]);
    return 0;
  }
  constexpr unsigned countTrailingZeros() const {
    for (unsigned i = 0; i < numLimbs; ++i)
      if (limbs[i])
        return i * 64 + std::countr_zero(limbs[i]);
    return numBits;
  }
  constexpr unsigned popCount() const {
    unsigned count = 0;
    for (uint64_t limb : limbs)
      count += std::popcount(limb);
    return count;
  }

  friend constexpr bool operator==(const Word &a, const Word &b) {
    return (a ^ b).isZero();
  }
  friend constexpr std::strong_ordering operator<=>(const Word &a,
                                                    const Word &b) {
    for (unsigned i = numLimbs - 1; i > 0; --i)
      if (a.limbs[i] != b.limbs[i])
        return a.limbs[i] <=> b.limbs[i];
    return a.limbs[0] <=> b.limbs[0];
  }

  constexpr Word operator~() const {
    return zip(*this, *this, [](uint64_t a, uint64_t) { return ~a; });
  }
  friend constexpr Word operator&(const Word &a, const Word &b) {
    return zip(a, b, std::bit_and<>());
  }
  friend constexpr Word operator|(const Word &a, const Word &b) {
    return zip(a, b, std::bit_or<>());
  }
  friend constexpr Word operator^(const Word &a, const Word &b) {
    return zip(a, b, std::bit_xor<>());
  }

  constexpr Word operator-() const { return Word() - *this; }
  friend constexpr Word operator+(const Word &a, const Word &b) {
    return add(a, b, 0);
  }
  friend constexpr Word operator-(const Word &a, const Word &b) {
    return add(a, ~b, 1);
  }
  friend constexpr Word operator*(const Word &a, const Word &b) {
    Word product;
    for (unsigned i = 0; i < numLimbs; ++i) {
      Wide carry = 0;
      for (unsigned j = 0; i + j < numLimbs; ++j, carry >>= 64) {
        carry += Wide(a.limbs[i]) * b.limbs[j] + product.limbs[i + j];
        product.limbs[i + j] = static_cast<uint64_t>(carry);
      }
    }
    return product;
  }
  /// As in the EVM, a quotient or a remainder by zero is zero.
  friend Word operator/(const Word &a, const Word &b);
  friend Word operator%(const Word &a, const Word &b);

  /// A shift by 256 or more gives zero.
  constexpr Word operator<<(unsigned count) const {
    Word shifted;
    unsigned whole = count / 64, part = count % 64;
    for (unsigned i = whole; i < numLimbs; ++i) {
      shifted.limbs[i] = limbs[i - whole] << part;
      if (part && i > whole)
        shifted.limbs[i] |= limbs[i - whole - 1] >> (64 - part);
    }
    return shifted;
  }
  constexpr Word operator>>(unsigned count) const {
    Word shifted;
    unsigned whole = count / 64, part = count % 64;
    for (unsigned i = whole; i < numLimbs; ++i) {
      shifted.limbs[i - whole] = limbs[i] >> part;
      if (part && i + 1 < numLimbs)
        shifted.limbs[i - whole] |= limbs[i + 1] << (64 - part);
    }
    return shifted;
  }

  constexpr Word &operator+=(const Word &b) { return *this = *this + b; }
  constexpr Word &operator-=(const Word &b) { return *this = *this - b; }
  constexpr Word &operator*=(const Word &b) { return *this = *this * b; }
  constexpr Word &operator&=(const Word &b) { return *this = *this & b; }
  constexpr Word &operator|=(const Word &b) { return *this = *this | b; }

  /// The same in every run, so that nothing ordered by it can vary.
  constexpr uint64_t hash() const {
    uint64_t state = 0;
    for (uint64_t limb : limbs) {
      state = (state ^ limb) * 0x9e3779b97f4a7c15;
      state ^= state >> 32;
    }
    return state;
  }
  friend llvm::hash_code hash_value(const Word &word) { return word.hash(); }

private:
  using Wide = __uint128_t;

  static constexpr Word add(const Word &a, const Word &b, Wide carry) {
    Word sum;
    for (unsigned i = 0; i < numLimbs; ++i, carry >>= 64) {
      carry += Wide(a.limbs[i]) + b.limbs[i];
      sum.limbs[i] = static_cast<uint64_t>(carry);
    }
    return sum;
  }

  std::array<uint64_t, numLimbs> limbs = {};
};

/// Prints a word in decimal if it is small, else in hexadecimal.
llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const Word &word);

} // namespace vetsc

template <>
struct std::hash<vetsc::Word> {
  size_t operator()(const vetsc::Word &word) const { return word.hash(); }
};

/// A DenseMap reserves two keys, but every word can occur in bytecode, and a
/// hostile contract could push just those two. The reserved keys are therefore
/// drawn anew in each process. Neither hashes nor iteration order depend on
/// them.
template <>
struct llvm::DenseMapInfo<vetsc::Word> {
  static vetsc::Word getEmptyKey() { return reserved(); }
  static vetsc::Word getTombstoneKey() { return ~reserved(); }
  static unsigned getHashValue(const vetsc::Word &word) { return word.hash(); }
  static bool isEqual(const vetsc::Word &a, const vetsc::Word &b) {
    return a == b;
  }

private:
  static vetsc::Word drawWord();
  static const vetsc::Word &reserved() {
    static const vetsc::Word word = drawWord();
    return word;
  }
};

#endif // VETSC_LIB_EVM_WORD_H
