//===- HexTest.cpp - Code as people paste it ------------------------------===//

#include "lib/Input/Hex.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace vetsc;

static std::string read(StringRef text) {
  Expected<Bytes> code = parseCode(text);
  return code ? toHexText(*code) : toString(code.takeError());
}

TEST(Hex, SpellingsGiveTheSameCode) {
  for (StringRef text :
       {"60ab", "0x60AB", "0X60ab\n", " 60 ab\t", "6\r\n0a\r\nb", "\"0x60ab\"",
        "'60ab'\n", "`0x60ab`", "60ab\n// a comment"})
    EXPECT_EQ(read(text), "0x60ab") << text.str();
}

TEST(Hex, PlaceholdersOfEveryAgeAreLinked) {
  std::string linked = "0x73" + std::string(36, '0') + "011bf4";
  EXPECT_EQ(read("73__$" + std::string(34, 'a') + "$__f4"), linked);
  EXPECT_EQ(read("73__lib/A.sol:Sums" + std::string(24, '_') + "f4"), linked);
  EXPECT_EQ(read("73__Sums\r\n" + std::string(34, '_') + "f4"), linked);
  EXPECT_THAT(read("73__Sums__"),
              testing::HasSubstr("'_' at line 1, column 3"));
}

TEST(Hex, TwoCodesAreNotReadAsOne) {
  EXPECT_THAT(read("0x6000\n0x6001\n"), testing::HasSubstr("line 2, column 2"));
}

TEST(Hex, TheLimitIsExact) {
  std::string text(2 * maxCodeSize, '0');
  EXPECT_EQ(cantFail(parseCode(text)).size(), maxCodeSize);
  EXPECT_THAT(read(text + "00"), testing::HasSubstr("longer than"));
}

TEST(Hex, AListingKeepsItsSectionsApart) {
  std::vector<Artifact> listed = cantFail(parseSolcListing(
      "Warning: unused variable\r\n\r\n======= a/B.sol:C =======\r\n"
      "Binary:\r\n6000\r\nBinary of the runtime part:\r\nFE\r\n"
      "Contract JSON ABI\r\n[{\"name\": \"f\"}]\r\n"));
  ASSERT_EQ(listed.size(), 1U);
  EXPECT_EQ(listed[0].name, "C");
  EXPECT_EQ(listed[0].sourcePath, "a/B.sol");
  EXPECT_EQ(toHexText(listed[0].code), "0x6000");
  EXPECT_EQ(toHexText(listed[0].deployedCode), "0xfe");
  EXPECT_EQ(listed[0].abi->at(0).signature(), "f()");
}
