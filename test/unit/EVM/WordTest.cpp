//===- WordTest.cpp - words, their arithmetic and their text --------------===//

#include "lib/EVM/Arithmetic.h"
#include "lib/EVM/Bytes.h"
#include "lib/EVM/Keccak.h"

#include <gmock/gmock.h>

#include <random>

using namespace llvm;
using namespace vetsc;

namespace {

/// Words at every limb boundary, and random ones of several lengths.
std::vector<Word> sampleWords() {
  std::vector<Word> words;
  std::mt19937_64 random(1);
  for (unsigned bits : {0, 1, 5, 8, 63, 64, 65, 128, 160, 192, 255, 256}) {
    Word noise;
    for (unsigned i = 0; i < Word::numLimbs; ++i)
      noise = noise << 64 | random();
    append_values(words, Word::lowBits(bits), Word(1) << bits,
                  -(Word(1) << bits), noise & Word::lowBits(bits));
  }
  return words;
}

void expectAgreement(const Word &a, const Word &b) {
  APInt x = a.toAPInt(), y = b.toAPInt(), zero(Word::numBits, 0);
  std::pair<Opcode, APInt> cases[] = {
      {Opcode::Add, x + y},
      {Opcode::Sub, x - y},
      {Opcode::Mul, x * y},
      {Opcode::Div, y.isZero() ? zero : x.udiv(y)},
      {Opcode::Mod, y.isZero() ? zero : x.urem(y)},
      {Opcode::SDiv, y.isZero() ? zero : x.sdiv(y)},
      {Opcode::SMod, y.isZero() ? zero : x.srem(y)},
      {Opcode::Lt, zero + x.ult(y)},
      {Opcode::SGt, zero + x.sgt(y)},
      {Opcode::Shl, y.shl(x)},
      {Opcode::Shr, y.lshr(x)},
      {Opcode::Sar, y.ashr(x)}};
  for (const auto &[op, expected] : cases)
    EXPECT_EQ(evaluate(op, {a, b}), Word(expected))
        << traits(op).name.str() << ' ' << a.toHex() << ' ' << b.toHex();
}

TEST(Word, ArithmeticAgreesWithAPInt) {
  std::vector<Word> words = sampleWords();
  for (const Word &a : words) {
    EXPECT_EQ(evaluate(Opcode::Clz, a), a.toAPInt().countl_zero());
    EXPECT_EQ(a.countTrailingZeros(), a.toAPInt().countr_zero());
    EXPECT_EQ(a.isMask(), a.toAPInt().isMask());
    for (const Word &b : words)
      expectAgreement(a, b);
  }
}

TEST(Word, ModularOpsDoNotWrap) {
  Word max = Word::allOnes();
  EXPECT_EQ(evaluate(Opcode::AddMod, {max, 2, 10}), 7);
  EXPECT_EQ(evaluate(Opcode::MulMod, {max, max, 12}), 9);
  EXPECT_EQ(evaluate(Opcode::MulMod, {max, max, 0}), 0);
}

TEST(Word, TextAndBytesRoundTrip) {
  for (const Word &word : sampleWords()) {
    EXPECT_EQ(Word::parse(word.toHex()), word);
    EXPECT_EQ(Word::parse(word.toDecimal()), word);
    EXPECT_EQ(Word::fromBytes(word.toBytes()), word);
  }
  EXPECT_EQ(Word(0xabc).toHex(8), "0x00000abc");
  for (StringRef bad : {"", "0x", "-1", "12a", "0xg"})
    EXPECT_FALSE(Word::parse(bad)) << bad.str();
  EXPECT_FALSE(Word::parse("0x1" + std::string(64, '0')));
}

TEST(Word, EveryWordIsAMapKey) {
  DenseMap<Word, Word> map;
  for (const Word &word : sampleWords())
    map[word] = map[~word] = 1;
  EXPECT_EQ(map.lookup(Word::allOnes()), 1);
  EXPECT_EQ(map.lookup(Word::allOnes() - 1), 1);
}

TEST(Bytes, ZerosLiePastTheEnd) {
  Bytes bytes = *parseHexText("0x01ff");
  EXPECT_EQ(readWord(bytes, 1, 2), 0xff00);
  EXPECT_EQ(readWord(bytes, UINT64_MAX), 0);
  EXPECT_EQ(toHexText(bytes), "0x01ff");
  EXPECT_FALSE(parseHexText("abc"));
}

TEST(Keccak, IsNotSha3) {
  EXPECT_EQ(keccak("").toHex(), "0xc5d2460186f7233c927e7db2dcc703c0e500b653ca82"
                                "273b7bfad8045d85a470");
  EXPECT_EQ(selectorOf("transfer(address,uint256)"), 0xa9059cbbu);
  EXPECT_EQ(keccakOfWords({0, 0}), keccak(Bytes(64)));
}

TEST(Opcodes, NamesRoundTrip) {
  EXPECT_EQ(parseOpcode("prevrandao"), Opcode::PrevRandao);
  EXPECT_FALSE(parseOpcode("undefined"));
  EXPECT_TRUE(halts(Opcode(0x0c)));
}

} // namespace
