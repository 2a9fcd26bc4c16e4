//===- Execution.h - the interpreter's state within one transaction -------===//

#ifndef VETSC_LIB_EVM_EXECUTION_H
#define VETSC_LIB_EVM_EXECUTION_H

#include "lib/EVM/Interpreter.h"

#include "llvm/ADT/SetVector.h"

namespace vetsc::interpreter {

struct Message {
  Address caller;
  /// The account whose storage and ether the code uses.
  Address self;
  Word value;
  BytesRef input;
  uint64_t gas = 0;
  unsigned depth = 0;
  bool isStatic = false;
  /// False for a delegatecall, whose value only repeats its caller's.
  bool movesValue = true;
};

struct MessageResult {
  RunStatus status = RunStatus::Success;
  uint64_t gasLeft = 0;
  Bytes output;
  uint32_t haltPc = 0;
};

/// What the frames of a transaction share, and the calls between them.
class Execution {
public:
  Execution(World &world, const BlockHeader &block, const Address &origin,
            const RunOptions &options, Receipt &receipt)
      : world(world), original(world), block(block), origin(origin),
        options(options), receipt(receipt), stepsLeft(options.stepLimit) {}

  /// Runs the code of `target`, and undoes its effects unless it succeeds.
  MessageResult call(const Message &message, const Address &target);
  /// Likewise runs `message.input` as the creation code of `message.self`.
  MessageResult create(Message message);

  void transfer(const Address &from, const Address &to, const Word &amount);

  /// Each marks a place as accessed, and says whether it was cold (EIP-2929).
  bool warm(const Address &address) { return warmAccounts.insert(address); }
  bool warm(const Address &address, const Word &slot) {
    warm(address);
    return warmSlots.insert({address, slot});
  }

  using Place = std::pair<Address, Word>;

  World &world;
  /// The world as the transaction found it, which prices a store (EIP-2200).
  const World original;
  const BlockHeader &block;
  const Address origin;
  const RunOptions &options;
  Receipt &receipt;
  llvm::DenseMap<Place, Word> transient;
  int64_t stepsLeft;

private:
  MessageResult atomically(llvm::function_ref<MessageResult()> body);

  llvm::SmallSetVector<Address, 8> warmAccounts;
  llvm::SmallSetVector<Place, 16> warmSlots;
};

/// Interprets `code` until it halts.
MessageResult runFrame(Execution &execution, const Message &message,
                       const Code &code);

} // namespace vetsc::interpreter

#endif // VETSC_LIB_EVM_EXECUTION_H
