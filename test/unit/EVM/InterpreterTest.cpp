//===- InterpreterTest.cpp - receipts, limits and precompiles -------------===//
//
// What each instruction computes and costs is tested against another EVM, in
// test/unit/Witness/DifferentialTest.cpp.
//
//===----------------------------------------------------------------------===//

#include "lib/EVM/Interpreter.h"

#include "lib/EVM/Assembler.h"
#include "lib/EVM/Keccak.h"
#include "lib/EVM/Precompiles.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace vetsc;

namespace {

constexpr Address sender = 0x100, contract = 0x200, other = 0x300;

struct Interpreter : testing::Test {
  Receipt run(const Assembler &code, const Word &value = 0) {
    world.setBalance(sender, 1000);
    world.setCode(contract, code.bytes());
    return execute(world, {}, {sender, contract, value}, options);
  }

  World world;
  RunOptions options;
};

Assembler callTo(const Address &target, const Word &gas, const Word &value) {
  return Assembler().op(Opcode::Call, {gas, target, value, 0, 0, 0, 0});
}

TEST_F(Interpreter, ReceiptLeavesOutWhatWasReverted) {
  Assembler failing;
  failing.op(Opcode::SStore, {1, 1}).op(Opcode::Log0, {0, 0});
  world.setCode(other, failing.op(Opcode::Revert, {0, 2}).bytes());
  Receipt receipt = run(callTo(other, 99999, 4).op(Opcode::SStore, {2, 3}), 10);

  EXPECT_TRUE(receipt.succeeded());
  ASSERT_EQ(receipt.writes.size(), 1u);
  EXPECT_EQ(receipt.writes[0].after, 3);
  ASSERT_EQ(receipt.transfers.size(), 1u);
  EXPECT_EQ(receipt.transfers[0].amount, 10);
  EXPECT_TRUE(receipt.logs.empty());
  ASSERT_EQ(receipt.calls.size(), 1u);
  EXPECT_FALSE(receipt.calls[0].success);
  EXPECT_EQ(receipt.calls[0].output, Bytes(2));
  EXPECT_EQ(world.balance(contract), 10);
  EXPECT_TRUE(world.storage(other).empty());
}

TEST_F(Interpreter, StipendPaysForALogButNoStore) {
  world.setCode(other, Assembler().op(Opcode::Log0, {0, 0}).bytes());
  EXPECT_TRUE(run(callTo(other, 0, 1), 1).calls[0].success);
  world.setCode(other, Assembler().op(Opcode::SStore, {0, 0}).bytes());
  EXPECT_FALSE(run(callTo(other, 0, 1), 1).calls[0].success);
}

TEST_F(Interpreter, RevertGivesItsPlaceAndKeepsPreimages) {
  options.keepPreimages = true;
  Assembler code;
  code.op(Opcode::Keccak256, {0, 3}).op(Opcode::Revert, {0, 0});
  Receipt receipt = run(code, 5);
  EXPECT_EQ(receipt.status, RunStatus::Reverted);
  EXPECT_EQ(receipt.haltPc, code.size() - 1);
  EXPECT_THAT(receipt.preimages,
              testing::ElementsAre(std::pair(keccak(Bytes(3)), Bytes(3))));
  EXPECT_EQ(world.balance(sender), 1000);
}

TEST_F(Interpreter, PushDataIsNoJumpDestination) {
  Assembler code;
  code.op(Opcode::Jump, Word(4)).push(uint8_t(Opcode::JumpDest));
  EXPECT_EQ(run(code).status, RunStatus::Failed);
}

TEST_F(Interpreter, StackOverflowFails) {
  Assembler code;
  code.op(Opcode::JumpDest).push(0).op(Opcode::Jump, Word(0));
  EXPECT_EQ(run(code).status, RunStatus::Failed);
}

TEST_F(Interpreter, UnknownOutcomeEndsTheWholeRun) {
  Assembler loop;
  world.setCode(other,
                loop.op(Opcode::JumpDest).op(Opcode::Jump, Word(0)).bytes());
  options.stepLimit = 1000;
  EXPECT_EQ(run(callTo(other, 99999, 0)).status, RunStatus::StepLimit);
  EXPECT_EQ(run(callTo(8, 99999, 1), 1).status, RunStatus::Unsupported);
  EXPECT_EQ(world.balance(contract), 0);
}

TEST_F(Interpreter, EndlessRecursionRunsOutOfGas) {
  Receipt receipt = run(callTo(contract, Word::allOnes(), 0));
  EXPECT_TRUE(receipt.succeeded());
  EXPECT_GT(receipt.calls.back().depth, 500u);
}

TEST(World, CreatedAddressEncodesTheNonce) {
  Address creator = Word::lowBits(160);
  auto hashOf = [](StringRef head, StringRef nonce) {
    std::string list = head.str() + std::string(40, 'f') + nonce.str();
    return toAddress(keccak(*parseHexText(list)));
  };
  EXPECT_EQ(createdAddress(creator, 0), hashOf("d694", "80"));
  EXPECT_EQ(createdAddress(creator, 0x7f), hashOf("d694", "7f"));
  EXPECT_EQ(createdAddress(creator, 0x80), hashOf("d794", "8180"));
  EXPECT_EQ(createdAddress(creator, 0x100), hashOf("d894", "820100"));
}

TEST(Precompiles, RecoverFindsTheSigner) {
  // With the private key 1 and the nonce 1, r is the generator's x and s is the
  // hash plus r.
  Word r = *Word::parse(
      "0x79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798");
  auto recover = [&](const Word &v) {
    Bytes input;
    for (const Word &word : {Word(5), v, r, r + 5})
      appendWord(input, word);
    return runPrecompile(1, input);
  };
  EXPECT_EQ(Word::fromBytes(recover(27)).toHex(),
            "0x7e5f4552091a69125d5dfcb7b8c2659029395bdf");
  EXPECT_NE(recover(28), recover(27));
  EXPECT_TRUE(recover(29).empty());
}

} // namespace
