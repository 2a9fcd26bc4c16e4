//===- Interpreter.h - runs a transaction on concrete state ---------------===//

#ifndef VETSC_LIB_EVM_INTERPRETER_H
#define VETSC_LIB_EVM_INTERPRETER_H

#include "lib/EVM/Opcodes.h"
#include "lib/EVM/World.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace vetsc {

/// The gas of a block and of each transaction. Gas is free: its price and the
/// base fee are 0. The chain's id and the blob base fee are 1.
inline constexpr uint64_t blockGasLimit = uint64_t(1) << 28;

struct BlockHeader {
  Word timestamp;
  Word number;
  Word prevRandao;
  Address coinbase;

  /// What `blockhash` gives in this block: for the 256 blocks before it the
  /// hash of the number's decimal digits, and otherwise zero.
  Word hashOfBlock(const Word &earlier) const;
};

struct Transaction {
  Address from;
  /// Absent for a deployment, whose `data` is the creation code.
  std::optional<Address> to;
  Word value;
  Bytes data;
};

struct StorageWrite {
  Address account;
  Word slot, before, after;
};

/// A move of more than zero wei: by the transaction itself, a call, a creation
/// or a selfdestruct.
struct Transfer {
  Address from, to;
  Word amount;
};

/// A call or a creation that code made.
struct CallRecord {
  Opcode kind;
  /// The account that ran the instruction, and the one it named or created.
  Address from, to;
  Word value;
  Bytes input, output;
  bool success = false;
  /// 1 for a call that the transaction's recipient made.
  unsigned depth = 0;
  uint32_t pc = 0;
};

struct LogRecord {
  Address account;
  llvm::SmallVector<Word, 4> topics;
  Bytes data;
};

enum class RunStatus {
  Success,
  Reverted,
  /// An exceptional halt: no gas, a bad jump, an invalid instruction, ...
  Failed,
  /// The run needed a precompile that we lack. Its outcome is not known.
  Unsupported,
  /// The run was cut short. Its outcome is not known.
  StepLimit,
};

llvm::StringRef toString(RunStatus status);

/// What a transaction did. The effects are in the order in which they began,
/// and those that were reverted are left out. A call that failed is listed if
/// its caller went on.
struct Receipt {
  RunStatus status = RunStatus::Success;
  /// What was returned or reverted with.
  Bytes output;
  /// The contract that a deployment made, or would have made.
  Address created;
  /// Without the transaction's intrinsic cost, and before refunds.
  uint64_t gasUsed = 0;
  /// The instruction at which the outermost code halted.
  uint32_t haltPc = 0;

  std::vector<StorageWrite> writes;
  std::vector<Transfer> transfers;
  std::vector<CallRecord> calls;
  std::vector<LogRecord> logs;
  std::vector<Address> destroyed;
  /// Each hash with its input, reverted or not, if RunOptions asks for them.
  std::vector<std::pair<Word, Bytes>> preimages;

  bool succeeded() const { return status == RunStatus::Success; }
  bool isConclusive() const {
    return status != RunStatus::Unsupported && status != RunStatus::StepLimit;
  }
};

struct RunOptions {
  /// Each instruction is a step, and so is each word copied or hashed.
  uint64_t stepLimit = 2'000'000;
  bool keepPreimages = false;
  /// Called before each instruction; the stack's top is its last element.
  llvm::function_ref<void(unsigned depth, uint32_t pc, Opcode op,
                          llvm::ArrayRef<Word> stack)>
      onStep;
};

/// Runs `transaction` under the rules of the Prague fork, with `clz` added.
/// Unless it succeeds, all that changes in `world` is the sender's nonce.
///
/// As in a replay on ethereumjs, code may have any size and no account starts
/// warm. `selfdestruct` removes any contract, as it did before EIP-6780, since
/// that is what the authors of contracts that use it meant.
Receipt execute(World &world, const BlockHeader &block,
                const Transaction &transaction, const RunOptions &options = {});

} // namespace vetsc

#endif // VETSC_LIB_EVM_INTERPRETER_H
