//===- Witness.h - a deployment and the transactions that follow it -------===//

#ifndef VETSC_LIB_WITNESS_WITNESS_H
#define VETSC_LIB_WITNESS_WITNESS_H

#include "lib/EVM/World.h"

#include "llvm/Support/Error.h"

#include <map>

namespace vetsc {

/// A witness calls an account by its address ("0x" and 40 digits), or by a name
/// such as "alice", which stands for the first 20 bytes of the name's hash.
Address addressOf(llvm::StringRef account);

/// The account that deploys the contract in the witnesses that vetsc finds.
inline constexpr llvm::StringLiteral deployerName = "deployer";

/// Where that puts the contract.
inline Address getWitnessAddress() {
  return createdAddress(addressOf(deployerName), 0);
}

/// A contract that answers with fixed bytes.
struct Stub {
  std::map<uint32_t, Bytes> answers;
  /// The answer to any other call. Without one, such a call reverts.
  std::optional<Bytes> otherwise;

  Bytes assemble() const;
  bool operator==(const Stub &) const = default;
};

/// One transaction, with its block and what it is claimed to do.
struct WitnessStep {
  std::string from;
  /// The account called, if it is not the contract.
  std::optional<std::string> to;
  /// The calldata, or in a deployment the encoded constructor arguments.
  Bytes data;
  Word value;

  /// The block. Where it is not absolute, it follows the last one by `wait`
  /// seconds (12 by default) and by `blocks` blocks (1).
  std::optional<Word> timestamp, number, wait, blocks;
  Word prevRandao;

  /// Other contracts, by account, that are installed before the step.
  std::map<std::string, Stub> stubs;
  std::map<std::string, Bytes> code;
  /// In the deployment of a contract that came without creation code: code
  /// that stores the assumed state and returns the runtime code.
  Bytes bytecode;

  bool reverts = false;
  /// The change in each account's ether. A loss is in two's complement.
  std::map<std::string, Word> gains;
  std::optional<Bytes> returns;
  /// What the contract's slots hold afterwards.
  std::map<Word, Word> storage;

  /// The step as a sentence, such as "alice bids 100 wei".
  std::string story;

  bool operator==(const WitnessStep &) const = default;
};

struct Witness {
  WitnessStep deploy;
  std::vector<WitnessStep> steps;

  /// One line of JSON, in the format that docs/witnesses.md describes.
  std::string toJson() const;
  static llvm::Expected<Witness> fromJson(llvm::StringRef text);

  bool operator==(const Witness &) const = default;
};

/// Creation code that stores `storage`, then returns `runtime`.
Bytes assembleDeployer(BytesRef runtime, const std::map<Word, Word> &storage);

} // namespace vetsc

#endif // VETSC_LIB_WITNESS_WITNESS_H
