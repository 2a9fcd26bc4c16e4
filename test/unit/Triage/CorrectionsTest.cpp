//===- CorrectionsTest.cpp - Constructor arguments in vetsc.toml ----------===//

#include "lib/Triage/Corrections.h"

#include "lib/Spec/Spec.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace vetsc;
using testing::EndsWith;

static std::string encode(const std::string &arguments, StringRef types) {
  Config config = cantFail(Config::parse(
      "contract.A.constructor-args = " + arguments, "f", Spec::builtin()));
  Expected<Bytes> encoded =
      encodeArguments(*config.contracts[0].constructorArguments, types);
  return encoded ? toHex(*encoded, /*LowerCase=*/true)
                 : toString(encoded.takeError());
}

static std::string word(const std::string &digits) {
  return std::string(64 - digits.size(), '0') + digits;
}

TEST(ConstructorArguments, FollowTheAbi) {
  EXPECT_EQ(encode(R"([true, ["0x10", 2]])", "bool,uint8[]"),
            word("1") + word("40") + word("2") + word("10") + word("2"));
  EXPECT_EQ(encode(R"(["ab"])", "string"),
            word("20") + word("2") + "6162" + std::string(60, '0'));
  EXPECT_EQ(encode(R"("0x1234")", ""), "1234");
}

TEST(ConstructorArguments, MustFitTheirTypes) {
  EXPECT_EQ(encode("[255]", "uint8"), word("ff"));
  EXPECT_EQ(encode("[256]", "uint8"), "f:1:32: expected uint8");
  EXPECT_EQ(encode("[-128]", "int8"), std::string(62, 'f') + "80");
  EXPECT_THAT(encode("[128]", "int8"), EndsWith("expected int8"));
  EXPECT_THAT(encode("[-1]", "uint256"), EndsWith("expected uint256"));
  EXPECT_THAT(encode("[1]", "bool,bool"), EndsWith("expected (bool,bool)"));
}
