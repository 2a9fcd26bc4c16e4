//===- WalletTest.cpp - The wallet, and the scenes it is put in -----------===//

#include "lib/EVM/Keccak.h"
#include "test/unit/Paths.h"
#include "ui-extract/Browser/Records.h"
#include "ui-extract/Browser/Scenes.h"

#include <gtest/gtest.h>

using namespace vetsc;
using namespace vetsc::browser;
using Value = nlohmann::json;

namespace {
/// The example auction, at an address that only the page knows.
class WalletTest : public testing::Test {
protected:
  WalletTest() { wallet.connect(chain, chain.users.front()); }

  Value ask(const char *method, const Value &parameter = {}) {
    Value request{
        {"id", 1}, {"method", method}, {"params", Value::array({parameter})}};
    return wallet.answer(JsonDocument::parseIfValid(request.dump()).root());
  }

  static Value call(const char *signature, const Word &argument,
                    const char *to = "0xa1") {
    Bytes data;
    appendWord(data, selectorOf(signature), 4);
    appendWord(data, argument);
    return {{"to", to}, {"data", toHexText(data)}};
  }

  Value receiptOf(const Value &transaction) {
    return ask("eth_getTransactionReceipt",
               ask("eth_sendTransaction", transaction)["result"])["result"];
  }

  std::vector<Artifact> artifacts = llvm::cantFail(readArtifacts(
      test::sourcePath("examples/auction/build/contracts/Auction.json")));
  Chain chain = Chain::deploy(artifacts);
  Directory directory{artifacts};
  Wallet wallet{directory, 5};
};
} // namespace

TEST_F(WalletTest, ReadsWhatItWasSent) {
  EXPECT_EQ(ask("eth_call", call("lots(uint256)", 0))["error"]["code"], 3);
  Value receipt = receiptOf(call("createLot(uint32)", 60));
  EXPECT_EQ(receipt["status"], "0x1");
  EXPECT_EQ(receipt["to"], addressText(0xa1));
  std::string lot = ask("eth_call", call("lots(uint256)", 0))["result"];
  EXPECT_EQ(lot.substr(0, 66), chain.users.front().toHex(64));
}

TEST_F(WalletTest, CapturesATransactionThatReverts) {
  EXPECT_TRUE(ask("eth_estimateGas", call("bid(uint256)", 9)).count("result"));
  EXPECT_EQ(receiptOf(call("bid(uint256)", 9))["status"], "0x0");
  std::vector<Captured> captured = wallet.takeCaptured();
  ASSERT_EQ(captured.size(), 1u);
  EXPECT_EQ(captured[0].artifact, &artifacts[0]);
  EXPECT_FALSE(captured[0].succeeded);
}

TEST_F(WalletTest, SignsNothing) {
  for (const char *method :
       {"personal_sign", "eth_signTypedData_v4", "eth_sendRawTransaction"}) {
    EXPECT_EQ(ask(method)["error"]["code"], 4200);
    EXPECT_TRUE(wallet.refused().contains(method));
  }
}

TEST_F(WalletTest, StandsInForAToken) {
  std::string decimals =
      ask("eth_call", call("decimals()", 0, "0xb2"))["result"];
  EXPECT_EQ(decimals.substr(0, 66), Word(18).toHex(64));
  EXPECT_EQ(receiptOf(call("approve(address,uint256)", 1, "0xb2"))["status"],
            "0x1");
  EXPECT_EQ(wallet.takeCaptured().front().artifact, nullptr);
}

TEST_F(WalletTest, IsCertainOfAnAddressAfterTwoFunctions) {
  ask("eth_call", call("lots(uint256)", 0));
  EXPECT_FALSE(directory.isCertain(0xa1));
  ask("eth_call", call("credit(address)", 0));
  EXPECT_TRUE(directory.isCertain(0xa1));
  ask("eth_call", call("credit(address)", 0, "0xb2"));
  EXPECT_FALSE(directory.isCertain(0xa1));
}

TEST_F(WalletTest, AnswersMalformedRequests) {
  Value hugeBatch{{"to", "0xca11"},
                  {"data", "0x82ad56cb" + std::string(512, 'f')}};
  for (const char *method :
       {"eth_call", "eth_sendTransaction", "eth_getLogs", "eth_getCode",
        "eth_getBlockByHash", "eth_getTransactionReceipt", ""})
    for (const Value &parameter :
         {Value(), Value(-1), Value("0xz"), Value{{"to", 1}, {"data", "0x1"}},
          hugeBatch})
      EXPECT_EQ(ask(method, parameter)["id"], 1) << method << parameter;
}

TEST_F(WalletTest, ScenesReachWhatThePageHasYetToSend) {
  ask("eth_call", call("lots(uint256)", 0));
  Scenes scenes(directory, artifacts, {chain});
  std::set<std::string> accepted;
  while (std::optional<Scene> scene = scenes.next(wallet.reads()))
    for (const char *signature :
         {"bid(uint256)", "cancel(uint256)", "finalize(uint256)"}) {
      wallet.connect(scene->chain, scene->viewer);
      Value transaction = call(signature, 0);
      transaction["value"] = signature[0] == 'b' ? "0x1" : "0x0";
      if (receiptOf(transaction)["status"] == "0x1")
        accepted.insert(signature);
    }
  EXPECT_EQ(accepted.size(), 3u);
}
