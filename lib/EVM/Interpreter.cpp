//===- Interpreter.cpp - transactions, calls and creations ----------------===//

#include "lib/EVM/Interpreter.h"

#include "lib/EVM/Execution.h"
#include "lib/EVM/Keccak.h"
#include "lib/EVM/Precompiles.h"

#include "llvm/Support/ErrorHandling.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::interpreter;

/// Code that starts with this byte is no ordinary code (EIP-3541, EIP-7702).
static constexpr uint8_t reservedPrefix = 0xef;
static constexpr uint64_t gasPerCodeByte = 200;

Word BlockHeader::hashOfBlock(const Word &earlier) const {
  bool isRecent = earlier < number && number - earlier <= 256;
  return isRecent ? keccak(earlier.toDecimal()) : Word();
}

StringRef vetsc::toString(RunStatus status) {
  switch (status) {
  case RunStatus::Success:
    return "succeeded";
  case RunStatus::Reverted:
    return "reverted";
  case RunStatus::Failed:
    return "failed";
  case RunStatus::Unsupported:
    return "needs an unsupported precompile";
  case RunStatus::StepLimit:
    return "ran past the step limit";
  }
  llvm_unreachable("unknown status");
}

void Execution::transfer(const Address &from, const Address &to,
                         const Word &amount) {
  if (amount.isZero())
    return;
  world.setBalance(from, world.balance(from) - amount);
  world.setBalance(to, world.balance(to) + amount);
  receipt.transfers.push_back({from, to, amount});
}

/// A function that drops what has been appended to `lists` since this call.
template <typename... Lists>
static auto makeTruncator(Lists &...lists) {
  return [&lists..., sizes = std::array{lists.size()...}] {
    auto truncate = [](auto &list, size_t size) {
      while (list.size() > size)
        list.pop_back();
    };
    unsigned index = 0;
    (truncate(lists, sizes[index++]), ...);
  };
}

MessageResult Execution::atomically(function_ref<MessageResult()> body) {
  World savedWorld = world;
  auto savedTransient = transient;
  auto truncate =
      makeTruncator(receipt.writes, receipt.transfers, receipt.calls,
                    receipt.logs, receipt.destroyed, warmAccounts, warmSlots);
  MessageResult result = body();
  if (result.status != RunStatus::Success) {
    world = std::move(savedWorld);
    transient = std::move(savedTransient);
    truncate();
  }
  return result;
}

static MessageResult callPrecompile(Execution &execution,
                                    const Message &message,
                                    const Address &target) {
  std::optional<uint64_t> cost = precompileCost(target, message.input);
  if (!cost)
    return {RunStatus::Unsupported};
  if (*cost > message.gas)
    return {RunStatus::Failed};
  if ((execution.stepsLeft -= *cost) < 0)
    return {RunStatus::StepLimit};
  return {RunStatus::Success, message.gas - *cost,
          runPrecompile(target, message.input)};
}

MessageResult Execution::call(const Message &message, const Address &target) {
  std::shared_ptr<const Code> code = world.code(target);
  auto run = [&]() -> MessageResult {
    if (message.movesValue)
      transfer(message.caller, message.self, message.value);
    if (isPrecompile(target))
      return callPrecompile(*this, message, target);
    if (!code)
      return {RunStatus::Success, message.gas};
    if (code->bytes().front() == reservedPrefix)
      return {RunStatus::Unsupported};
    return runFrame(*this, message, *code);
  };
  // A plain payment cannot fail, and so needs no snapshot.
  return code || isPrecompile(target) ? atomically(run) : run();
}

MessageResult Execution::create(Message message) {
  warm(message.self);
  if (world.nonce(message.self) || world.code(message.self))
    return {RunStatus::Failed};
  return atomically([&]() -> MessageResult {
    world.setNonce(message.self, 1);
    transfer(message.caller, message.self, message.value);
    Code creation(std::exchange(message.input, {}).vec());
    MessageResult result = runFrame(*this, message, creation);
    if (result.status != RunStatus::Success)
      return result;

    uint64_t deposit = gasPerCodeByte * result.output.size();
    if (deposit > result.gasLeft ||
        (deposit && result.output.front() == reservedPrefix))
      return {RunStatus::Failed, 0, {}, result.haltPc};
    result.gasLeft -= deposit;
    world.setCode(message.self, std::exchange(result.output, {}));
    return result;
  });
}

Receipt vetsc::execute(World &world, const BlockHeader &block,
                       const Transaction &transaction,
                       const RunOptions &options) {
  Receipt receipt;
  uint64_t nonce = world.nonce(transaction.from);
  world.setNonce(transaction.from, nonce + 1);
  if (world.balance(transaction.from) < transaction.value) {
    receipt.status = RunStatus::Failed;
    return receipt;
  }
  if (!transaction.to)
    receipt.created = createdAddress(transaction.from, nonce);

  Execution execution(world, block, transaction.from, options, receipt);
  Message message{transaction.from, transaction.to.value_or(receipt.created),
                  transaction.value, transaction.data, blockGasLimit};
  MessageResult result = transaction.to ? execution.call(message, message.self)
                                        : execution.create(message);
  receipt.status = result.status;
  receipt.output = std::move(result.output);
  receipt.gasUsed = blockGasLimit - result.gasLeft;
  receipt.haltPc = result.haltPc;
  for (const Address &address : receipt.destroyed)
    world.remove(address);
  return receipt;
}
