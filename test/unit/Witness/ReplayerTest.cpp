//===- ReplayerTest.cpp - witnesses, their JSON and their replay ----------===//

#include "lib/Witness/Replayer.h"

#include "lib/EVM/Assembler.h"
#include "lib/EVM/Keccak.h"
#include "lib/Witness/Tokens.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace vetsc;
using testing::HasSubstr;

namespace {

Bytes calldata(StringRef signature, ArrayRef<Word> words) {
  Bytes data;
  appendWord(data, selectorOf(signature), 4);
  for (const Word &word : words)
    appendWord(data, word);
  return data;
}

Bytes asBytes(const Word &word) { return BytesRef(word.toBytes()).vec(); }

/// A witness on a contract that stores the time in slot 0, with 7 in slot 1.
Witness clockWitness(std::vector<WitnessStep> steps) {
  Assembler code;
  code.op(Opcode::Timestamp).push(0).op(Opcode::SStore);
  return {{.from = "deployer",
           .bytecode = assembleDeployer(code.bytes(), {{1, 7}})},
          std::move(steps)};
}

std::string faultOf(const Witness &witness) {
  return toString(replay({}, witness).takeError());
}

TEST(Witness, NamesStandForAddresses) {
  EXPECT_EQ(addressOf("alice"), keccak("alice") >> 96);
  EXPECT_EQ(addressOf("@alice"), addressOf("alice"));
  EXPECT_EQ(addressOf(Word(0x11b).toHex(40)), 0x11b);
}

TEST(Witness, JsonRoundTrips) {
  Witness witness =
      clockWitness({{.from = "alice",
                     .to = "token",
                     .data = {1, 2},
                     .value = Word(1) << 90,
                     .timestamp = 5,
                     .blocks = 0,
                     .prevRandao = 9,
                     .stubs = {{"oracle", {{{1, {2}}}, Bytes{3}}}},
                     .code = {{"token", {0xfe}}},
                     .reverts = true,
                     .gains = {{"alice", -Word(3)}},
                     .returns = Bytes(),
                     .storage = {{Word::allOnes(), 1}},
                     .story = "alice says \"no\""}});
  EXPECT_THAT(witness.toJson(), HasSubstr(R"("gains":{"alice":"-3"})"));
  EXPECT_TRUE(cantFail(Witness::fromJson(witness.toJson())) == witness);
}

TEST(Witness, BadJsonSaysWhere) {
  auto witness = Witness::fromJson(
      R"({"deploy": {"from": "a", "data": "0x1"}, "steps": []})");
  EXPECT_EQ(toString(witness.takeError()),
            "expected hexadecimal bytes at witness.deploy.data");
}

TEST(Replayer, ShowsTheWorldAroundEachStep) {
  Witness witness = clockWitness({{.from = "alice", .value = 5, .wait = 100}});
  auto trace = cantFail(replay({}, witness));
  Address contract = contractAddress(witness);
  EXPECT_EQ(trace[1].before.load(contract, 1), 7);
  EXPECT_EQ(trace[1].before.load(contract, 0), 0);
  EXPECT_EQ(trace[1].after.load(contract, 0), startTimestamp + 112);
  EXPECT_EQ(trace[1].block.number, startBlockNumber + 2);
  EXPECT_EQ(trace[1].gain(contract), 5);
  EXPECT_EQ(trace[0].before.balance(addressOf("alice")), senderFunds);
}

TEST(Replayer, CopiesGoOnAlone) {
  Replayer first({});
  cantFail(first.run(clockWitness({}).deploy));
  Replayer second = first;
  cantFail(second.run({.from = "bob"}));
  EXPECT_EQ(first.world().load(first.contract(), 0), 0);
  EXPECT_NE(second.world().load(first.contract(), 0), 0);
}

TEST(Replayer, RefusesFalseClaimsAndImpossibleSteps) {
  std::string contract = contractAddress(clockWitness({})).toHex(40);
  std::pair<WitnessStep, std::string> cases[] = {
      {{.from = "a", .reverts = true}, "it succeeded"},
      {{.from = "a", .returns = Bytes{1}}, "it returned 0x"},
      {{.from = "a", .gains = {{"a", 1}}}, "a gained another amount"},
      {{.from = "a", .storage = {{1, 8}}}, "slot 0x1 holds 0x7"},
      {{.from = "a", .timestamp = 1}, "time runs backwards"},
      {{.from = contract}, "the sender is impossible"},
      {{.from = "a", .code = {{contract, {0}}}},
       "it replaces the contract's code"},
      {{.from = "a", .to = Word(8).toHex(40)},
       "it needs an unsupported precompile"}};
  for (const auto &[step, fault] : cases)
    EXPECT_EQ(faultOf(clockWitness({step})), "step 1: " + fault);
}

TEST(Replayer, NothingRestsOnADestroyedContract) {
  Bytes code = Assembler().op(Opcode::Caller).op(Opcode::SelfDestruct).bytes();
  Witness witness{
      {.from = "deployer", .value = 9, .bytecode = assembleDeployer(code, {})},
      {{.from = "alice", .gains = {{"alice", 9}}}}};
  EXPECT_EQ(faultOf(witness), "");
  witness.steps.push_back({.from = "alice"});
  EXPECT_EQ(faultOf(witness), "step 2: the contract has destroyed itself");
}

TEST(Replayer, StubsAnswerBySelector) {
  auto ask = [](StringRef signature) {
    return WitnessStep{"alice", "oracle", calldata(signature, {})};
  };
  Witness witness = clockWitness({ask("a()"), ask("b()"), ask("c()")});
  witness.deploy.stubs["oracle"].answers[selectorOf("a()")] = asBytes(1);
  witness.steps[0].returns = asBytes(1);
  witness.steps[1].reverts = true;
  witness.steps[2].stubs["oracle"].otherwise = asBytes(2);
  witness.steps[2].returns = asBytes(2);
  EXPECT_EQ(faultOf(witness), "");
}

class Token : public testing::TestWithParam<TokenStandard> {};

TEST_P(Token, MovesOnlyWhatIsHeld) {
  TokenStandard standard = GetParam();
  Address alice = addressOf("alice"), bob = addressOf("bob");
  Bytes move =
      standard == TokenStandard::Erc1155
          ? calldata("safeTransferFrom(address,address,uint256,"
                     "uint256,bytes)",
                     {alice, bob, 3, 3, 160, 0})
          : calldata("transferFrom(address,address,uint256)", {alice, bob, 3});
  Witness witness = clockWitness(
      {{"alice", "token", mintCall(standard, alice, 3, 3)},
       {"operator", "token", move},
       {.from = "operator", .to = "token", .data = move, .reverts = true},
       {.from = "bob",
        .to = "token",
        .data = holdingCall(standard, bob, 3),
        .returns = asBytes(standard == TokenStandard::Erc721 ? bob : 3)}});
  witness.deploy.code["token"] = tokenCode(standard);
  EXPECT_EQ(faultOf(witness), "");
}

INSTANTIATE_TEST_SUITE_P(Standards, Token,
                         testing::Values(TokenStandard::Erc20,
                                         TokenStandard::Erc721,
                                         TokenStandard::Erc1155));

} // namespace
