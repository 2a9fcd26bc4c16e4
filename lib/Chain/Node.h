//===- Node.h - Reads a chain over JSON-RPC, at one block -----------------===//

#ifndef VETSC_LIB_CHAIN_NODE_H
#define VETSC_LIB_CHAIN_NODE_H

#include "lib/EVM/World.h"
#include "lib/Input/Json.h"

#include <chrono>
#include <map>

namespace vetsc {

/// Only ever reads. The URL may hold a key, so no error repeats it, even where
/// the node does. Not thread-safe.
class Node {
public:
  static constexpr std::chrono::seconds usualPatience{30};

  /// Pins the latest block. Each request may take `timeout`.
  static llvm::Expected<Node> connect(std::string url,
                                      std::chrono::seconds timeout);

  llvm::Expected<Bytes> code(const Address &account);
  llvm::Expected<Word> balance(const Address &account);
  /// Each slot is asked for once.
  llvm::Expected<Word> load(const Address &account, const Word &slot);
  /// The first word that `account` answers to `selector`.
  llvm::Expected<Word> ask(const Address &account, uint32_t selector);

  /// The slots of `account` that have been read.
  const std::map<Word, Word> &slotsOf(const Address &account) {
    return slots[account];
  }

  Word number, timestamp;
  /// For each proxy that asks a beacon: the beacon, and what it answers.
  std::map<Address, std::pair<Address, Address>> beacons;

private:
  Node(std::string url, std::chrono::seconds timeout)
      : url(std::move(url)), timeout(timeout) {}

  llvm::Expected<std::string> post(llvm::StringRef body) const;
  llvm::Expected<JsonDocument> request(llvm::StringRef method,
                                       const llvm::Twine &parameters) const;
  /// Asks at the pinned block, for a result in hexadecimal.
  llvm::Expected<Bytes> read(llvm::StringRef method,
                             const llvm::Twine &parameters) const;
  std::string redact(llvm::StringRef text) const;

  std::string url;
  std::chrono::seconds timeout;
  std::map<Address, std::map<Word, Word>> slots;
};

} // namespace vetsc

#endif // VETSC_LIB_CHAIN_NODE_H
