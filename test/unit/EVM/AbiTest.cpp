//===- AbiTest.cpp - ABI types and their encoding -------------------------===//

#include "lib/EVM/Abi.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace vetsc;

namespace {

AbiType parse(StringRef list) { return cantFail(AbiType::parseList(list)); }
AbiValue list(std::vector<AbiValue> elements) {
  return {.elements = std::move(elements)};
}
AbiValue text(StringRef text) { return {.bytes = {text.begin(), text.end()}}; }

Bytes words(ArrayRef<Word> words) {
  Bytes bytes;
  for (const Word &word : words)
    appendWord(bytes, word);
  return bytes;
}

TEST(Abi, TypesRoundTrip) {
  for (std::string types : {"", "address,(uint8,string)[]", "bytes4[2][],int24",
                            "((bool,bytes)[3],uint256)"})
    EXPECT_EQ(parse(types).str(), "(" + types + ")");
  EXPECT_EQ(parse("uint").str(), "(uint256)");
  EXPECT_EQ(parse("(bool,uint8[3])[2],string[2]").headWords(), 1u);
  EXPECT_EQ(parse("(bool,uint8[3])[2]").headWords(), 8u);
  EXPECT_TRUE(cantFail(AbiType::parseSignature("f((bool))")) ==
              parse("(bool)"));
}

TEST(Abi, BadAndHugeTypesAreRefused) {
  std::string cases[] = {"uint7",
                         "bytes33",
                         "uint,",
                         "(bool",
                         "bool)",
                         "bool[x]",
                         "bool[99999][99999]",
                         std::string(100000, '(')};
  for (const std::string &bad : cases)
    EXPECT_TRUE(errorToBool(AbiType::parseList(bad).takeError())) << bad;
}

TEST(Abi, OffsetsCountFromTheEnclosingTuple) {
  AbiValue value =
      list({{7}, list({list({{1}, text("a")})}), list({{2}, {3}})});
  EXPECT_EQ(abiEncode(parse("uint8,(bool,string)[],uint8[2]"), value),
            words({7, 128, 2, 3, 1, 32, 1, 64, 1, Word('a') << 248}));
}

TEST(Abi, MissingValuesAreZero) {
  EXPECT_EQ(abiEncode(parse("uint8[2],bytes"), {}), words({0, 0, 96, 0}));
  EXPECT_EQ(abiEncodeCall(0x01020304, parse(""), {}), Bytes({1, 2, 3, 4}));
}

TEST(Abi, ValuesReadWell) {
  AbiValue value = list({{5},
                         {-Word(2)},
                         list({{1}, {0}}),
                         text("a\"\x1b"),
                         {Word(0xab) << 248}});
  EXPECT_EQ(formatAbiValue(parse("address,int8,bool[],string,bytes2"), value,
                           [](const Word &) { return std::string("alice"); }),
            R"((alice, -2, [true, false], "a\"\x1B", 0xab00))");
}

} // namespace
