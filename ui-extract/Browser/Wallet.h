//===- Wallet.h - Answers a page as a wallet and a node would -------------===//

#ifndef VETSC_UI_EXTRACT_BROWSER_WALLET_H
#define VETSC_UI_EXTRACT_BROWSER_WALLET_H

#include "lib/Input/Json.h"
#include "ui-extract/Browser/Directory.h"

#include <nlohmann/json.hpp>
#include <set>

namespace vetsc::browser {

/// A transaction that the page asked for. Its `to` is the page's own address
/// for the contract.
struct Captured {
  Transaction transaction;
  /// Null for a contract that is not being vetted.
  const Artifact *artifact = nullptr;
  bool succeeded = false;
};

/// How a page has looked at the contracts.
struct Reads {
  /// Each once.
  std::vector<Transaction> calls;
  bool logs = false;
};

/// The other end of the injected provider. It has no key and no connection:
/// whatever it is sent runs on the built-in EVM.
class Wallet {
public:
  Wallet(Directory &directory, const Word &chainId)
      : directory(directory), chainId(chainId) {}

  /// Shows `state` to the page, as the wallet of `user`.
  void connect(const Chain &state, const Address &user) {
    chain = state;
    account = user;
  }

  /// Whether `message` is a JSON-RPC request for a node, or a batch of them.
  static bool understands(Json message);
  nlohmann::json answer(Json message);

  /// The transactions since the last call.
  std::vector<Captured> takeCaptured() { return std::exchange(captured, {}); }
  const Reads &reads() const { return pageReads; }
  /// The methods that were asked for and refused.
  const std::set<std::string> &refused() const { return refusedMethods; }
  const Word &currentChainId() const { return chainId; }

private:
  using Reply = nlohmann::json;

  Reply dispatch(llvm::StringRef method, llvm::ArrayRef<Json> parameters);
  std::optional<nlohmann::json> query(llvm::StringRef method, Json first,
                                      Json second);
  Transaction parseTransaction(Json fields) const;
  Receipt read(const Transaction &request);
  Bytes readBatch(const Transaction &request);
  nlohmann::json send(const Transaction &request);

  Directory &directory;
  Word chainId;
  Chain chain;
  Address account;
  std::vector<Captured> captured;
  Reads pageReads;
  /// How many more reads the current message may make, in all its batches.
  size_t readsLeft = 0;
  std::set<std::string> refusedMethods;
};

/// `request` as `user` would make it: from that account, and with it in the
/// arguments that name the original sender.
Transaction asSentBy(Transaction request, const Address &user);

} // namespace vetsc::browser

#endif // VETSC_UI_EXTRACT_BROWSER_WALLET_H
