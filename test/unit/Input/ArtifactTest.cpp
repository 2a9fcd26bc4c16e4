//===- ArtifactTest.cpp - ABIs, source maps and source paths --------------===//

#include "lib/Input/AbiJson.h"
#include "lib/Input/ProjectFiles.h"
#include "lib/Input/SourceMap.h"
#include "lib/Input/SourceTree.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace vetsc;

TEST(Abi, TuplesAreSpeltOutInSignatures) {
  auto abi = cantFail(parseAbi(R"([{"type": "event", "name": "E"},
    {"name": "f", "inputs": [{"type": "tuple[2][]", "components": [
      {"type": "bool"}, {"type": "tuple", "components": [{"type": "bytes"}]}]}]},
    {"name": "transfer", "inputs": [{"type": "address"}, {"type": "uint256"}]}])"));
  ASSERT_EQ(abi.size(), 2U);
  EXPECT_EQ(abi[0].signature(), "f((bool,(bytes))[2][])");
  EXPECT_EQ(abi[1].selector, 0xa9059cbbU);
}

TEST(Abi, OldFlagsGiveTheMutability) {
  auto abi = cantFail(parseAbi(R"([{"name": "a", "constant": true},
    {"type": "fallback", "payable": true}, {"name": "c"}])"));
  EXPECT_EQ(abi[0].mutability, "view");
  EXPECT_EQ(abi[1].mutability, "payable");
  EXPECT_EQ(abi[2].mutability, "nonpayable");
}

TEST(SourceMap, EntriesFollowInstructionsAndInheritFields) {
  // push2, stop, stop, stop, stop
  SourceMap map =
      decodeSourceMap("4:1:7;;1;::-1;99::7", *parseHexText("61000000000000"),
                      {{7, {"A.sol", "ab\ncd"}}});
  auto at = [&](size_t pc) {
    const SourceMap::Position *position = map.lookup(pc);
    return position ? std::pair(position->line, position->column)
                    : std::pair(0U, 0U);
  };
  EXPECT_EQ(at(0), std::pair(2U, 2U));
  EXPECT_EQ(at(3), std::pair(2U, 2U));
  EXPECT_EQ(at(4), std::pair(1U, 2U));
  // A push's data, generated code, and an offset past the end have no place.
  for (size_t pc : {1, 5, 6, 7})
    EXPECT_EQ(map.lookup(pc), nullptr) << pc;
}

TEST(SourceTree, PathsOfOtherMachinesBecomeRelative) {
  EXPECT_EQ(projectRelativePath(R"(C:\me\dapp\contracts\a\A.sol)"),
            "contracts/a/A.sol");
  EXPECT_EQ(projectRelativePath("/me/node_modules/x/contracts/A.sol"),
            "node_modules/x/contracts/A.sol");
  EXPECT_EQ(projectRelativePath("project:/contracts/A.sol"), "contracts/A.sol");
  EXPECT_EQ(projectRelativePath("../../A.sol"), "A.sol");
}

TEST(ProjectFiles, SupportCodeIsToldByItsPath) {
  for (StringRef path :
       {"test/A.sol", "src/A.t.sol", "script/A.sol", "lib/x/A.sol",
        "@x/y/A.sol", "contracts/Migrations.sol", "contracts/mocks/A.sol"})
    EXPECT_TRUE(isSupportSource(path)) << path.str();
  for (StringRef path : {"contracts/Contest.sol", "contracts/lib/A.sol",
                         "src/Testament.sol", "contracts/Mockingbird.sol"})
    EXPECT_FALSE(isSupportSource(path)) << path.str();
}
