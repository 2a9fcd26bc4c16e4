//===- Replayer.cpp - runs a witness on the concrete EVM ------------------===//

#include "lib/Witness/Replayer.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace vetsc;

Replayer::Replayer(BytesRef creationCode, RunOptions options)
    : creationCode(creationCode), options(options),
      block{startTimestamp, startBlockNumber, 0, addressOf("miner")} {}

void Replayer::fund(StringRef account) {
  Address address = addressOf(account);
  if (is_contained(funded, address))
    return;
  funded.push_back(address);
  state.setBalance(address, state.balance(address) + senderFunds);
}

Error Replayer::enterBlock(const WitnessStep &step) {
  Word timestamp =
      step.timestamp.value_or(block.timestamp + step.wait.value_or(12));
  Word number = step.number.value_or(block.number + step.blocks.value_or(1));
  if (deployed && (timestamp < block.timestamp || number < block.number))
    return createStringError("time runs backwards");
  block = {timestamp, number, step.prevRandao, block.coinbase};
  return Error::success();
}

Error Replayer::installContracts(const WitnessStep &step) {
  std::map<Address, Bytes> contracts;
  for (const auto &[account, stub] : step.stubs)
    contracts[addressOf(account)] = stub.assemble();
  for (const auto &[account, code] : step.code)
    contracts[addressOf(account)] = code;
  if (deployed && contracts.contains(*deployed))
    return createStringError("it replaces the contract's code");
  for (auto &[address, code] : contracts)
    state.setCode(address, std::move(code));
  return Error::success();
}

Expected<ReplayedStep> Replayer::run(const WitnessStep &step) {
  Transaction transaction{addressOf(step.from), deployed, step.value};
  if (transaction.from.isZero() || transaction.from == deployed)
    return createStringError("the sender is impossible");
  if (!deployed)
    transaction.data =
        creationCode.empty() ? step.bytecode : creationCode.vec();
  else if (step.to)
    transaction.to = addressOf(*step.to);
  append_range(transaction.data, step.data);
  // Chains differ on what is left of it (EIP-6780), so nothing may rest on
  // that.
  if (isDestroyed && transaction.to == deployed)
    return createStringError("the contract has destroyed itself");
  if (Error error = enterBlock(step))
    return error;
  if (Error error = installContracts(step))
    return error;
  fund(step.from);

  ReplayedStep replayed{block, state};
  replayed.receipt = execute(state, block, transaction, options);
  if (!replayed.receipt.isConclusive())
    return createStringError("it " + toString(replayed.receipt.status));
  replayed.after = state;
  deployed = deployed.value_or(replayed.receipt.created);
  isDestroyed |= is_contained(replayed.receipt.destroyed, *deployed);
  return replayed;
}

Error Replayer::checkClaims(const WitnessStep &step,
                            const ReplayedStep &replayed) const {
  const Receipt &receipt = replayed.receipt;
  if (receipt.succeeded() == step.reverts)
    return createStringError("it " + toString(receipt.status));
  if (step.returns && receipt.output != *step.returns)
    return createStringError("it returned " + toHexText(receipt.output));
  for (const auto &[account, gain] : step.gains)
    if (replayed.gain(addressOf(account)) != gain)
      return createStringError(account + " gained another amount");
  if (isDestroyed && !step.storage.empty())
    return createStringError("the contract has destroyed itself");
  for (const auto &[slot, claimed] : step.storage)
    if (Word held = replayed.after.load(contract(), slot); held != claimed)
      return createStringError("slot " + slot.toHex() + " holds " +
                               held.toHex());
  return Error::success();
}

Address vetsc::contractAddress(const Witness &witness) {
  return createdAddress(addressOf(witness.deploy.from), 0);
}

Expected<std::vector<ReplayedStep>> vetsc::replay(BytesRef creationCode,
                                                  const Witness &witness,
                                                  RunOptions options) {
  auto steps =
      concat<const WitnessStep>(ArrayRef(witness.deploy), witness.steps);
  Replayer replayer(creationCode, options);
  for (const WitnessStep &step : steps)
    replayer.fund(step.from);

  std::vector<ReplayedStep> trace;
  for (const WitnessStep &step : steps) {
    Expected<ReplayedStep> replayed = replayer.run(step);
    if (Error error = replayed ? replayer.checkClaims(step, *replayed)
                               : replayed.takeError())
      return createStringError("step " + Twine(trace.size()) + ": " +
                               toString(std::move(error)));
    trace.push_back(std::move(*replayed));
  }
  return trace;
}
