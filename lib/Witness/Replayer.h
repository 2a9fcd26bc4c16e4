//===- Replayer.h - runs a witness on the concrete EVM --------------------===//

#ifndef VETSC_LIB_WITNESS_REPLAYER_H
#define VETSC_LIB_WITNESS_REPLAYER_H

#include "lib/EVM/Interpreter.h"
#include "lib/Witness/Witness.h"

namespace vetsc {

/// The block before the deployment's.
inline constexpr uint64_t startTimestamp = 1'700'000'000;
inline constexpr uint64_t startBlockNumber = 18'000'000;
/// The ether that each sender starts with.
inline constexpr Word senderFunds = Word(1) << 128;

/// A step as it really ran.
struct ReplayedStep {
  BlockHeader block;
  /// `before` already holds the contracts that the step installs.
  World before, after;
  Receipt receipt;

  /// The change in an account's ether. A loss is in two's complement.
  Word gain(const Address &account) const {
    return after.balance(account) - before.balance(account);
  }
};

/// Runs steps one at a time; the first is the deployment. A copy is cheap, and
/// goes on from the same point.
class Replayer {
public:
  /// `creationCode` must outlive the deployment. If it is empty, that step's
  /// own `bytecode` is used.
  explicit Replayer(BytesRef creationCode, RunOptions options = {});

  /// Gives an account its starting ether, once. `run` does this for a new
  /// sender, but in a whole witness every sender has it from the start.
  void fund(llvm::StringRef account);

  /// Runs `step`, whatever it claims. It is an error if the step is impossible
  /// (time runs backwards, say), or if its outcome is not known.
  llvm::Expected<ReplayedStep> run(const WitnessStep &step);

  /// Says how a step that was run departs from what it claims.
  llvm::Error checkClaims(const WitnessStep &step,
                          const ReplayedStep &replayed) const;

  const World &world() const { return state; }
  const BlockHeader &lastBlock() const { return block; }
  /// Known once the deployment has run.
  const Address &contract() const { return *deployed; }

private:
  llvm::Error enterBlock(const WitnessStep &step);
  llvm::Error installContracts(const WitnessStep &step);

  BytesRef creationCode;
  RunOptions options;
  World state;
  BlockHeader block;
  std::optional<Address> deployed;
  llvm::SmallVector<Address, 6> funded;
  bool isDestroyed = false;
};

/// The address at which `witness` deploys the contract.
Address contractAddress(const Witness &witness);

/// Runs the whole of `witness`, and checks each step's claims. The first step
/// of the result is the deployment.
llvm::Expected<std::vector<ReplayedStep>>
replay(BytesRef creationCode, const Witness &witness, RunOptions options = {});

} // namespace vetsc

#endif // VETSC_LIB_WITNESS_REPLAYER_H
