//===- Chain.h - The state that a page is shown ---------------------------===//

#ifndef VETSC_UI_EXTRACT_BROWSER_CHAIN_H
#define VETSC_UI_EXTRACT_BROWSER_CHAIN_H

#include "lib/EVM/Interpreter.h"
#include "lib/Input/Artifact.h"
#include "lib/Witness/Witness.h"

namespace vetsc::browser {

inline constexpr Word ether = 1'000'000'000'000'000'000;
inline constexpr uint64_t year = uint64_t(366) * 86'400;

/// A transaction that is in a block.
struct Mined {
  Transaction transaction;
  BlockHeader block;
  Receipt receipt;
};

/// The contracts being vetted, deployed on the built-in EVM. A copy is cheap.
struct Chain {
  /// Deploys each artifact, guessing the arguments of its constructor.
  static Chain deploy(llvm::ArrayRef<Artifact> artifacts);
  /// The state after each step of a witness for `artifacts[contract]`, with the
  /// other artifacts deployed beside it.
  static std::vector<Chain> replay(llvm::ArrayRef<Artifact> artifacts,
                                   size_t contract, const Witness &witness);

  /// Runs `transaction` in a new block, and keeps it even if it reverts.
  const Mined &mine(const Transaction &transaction,
                    const RunOptions &options = {});
  /// Runs `transaction` and forgets its effects.
  Receipt call(const Transaction &transaction,
               const RunOptions &options = {}) const;
  void waitUntil(const Word &timestamp);

  World world;
  BlockHeader block;
  /// Where each artifact is deployed.
  std::vector<Address> addresses;
  /// The artifacts whose constructor did not run, and whose storage is empty.
  std::vector<size_t> unconstructed;
  /// The accounts that use the page; the first deployed the contracts.
  std::vector<Address> users;
  std::vector<std::shared_ptr<const Mined>> history;
};

/// Calls of each function of `artifact` that changes state, with guessed
/// arguments. They are from `user`, and lack a recipient.
std::vector<Transaction> sampleCalls(const Artifact &artifact,
                                     const Address &user, const Word &now);

/// The selector that `data` starts with.
std::optional<uint32_t> selectorIn(BytesRef data);

} // namespace vetsc::browser

#endif // VETSC_UI_EXTRACT_BROWSER_CHAIN_H
