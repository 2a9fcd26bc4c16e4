//===- Frame.cpp - interprets the instructions of one call ----------------===//

#include "lib/EVM/Arithmetic.h"
#include "lib/EVM/Execution.h"
#include "lib/EVM/Keccak.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::interpreter;

namespace {

/// The costs that come on top of those in the opcode table.
namespace cost {
constexpr uint64_t coldAccount = 2500, coldLoad = 2000; // EIP-2929
constexpr uint64_t coldStore = 2100, coldBeneficiary = 2600;
constexpr uint64_t dirtyStore = 100, resetStore = 2900, newStore = 20000;
constexpr uint64_t callValue = 9000, newAccount = 25000, stipend = 2300;
constexpr uint64_t copyWord = 3, hashWord = 6, logByte = 8, exponentByte = 50;
constexpr uint64_t creationWord = 2; // EIP-3860

constexpr uint64_t memory(uint64_t words) {
  return 3 * words + words * words / 512;
}
} // namespace cost

constexpr unsigned maxCallDepth = 1024;

/// A part of memory that has been paid for.
struct Range {
  uint64_t offset = 0, size = 0;
  uint64_t words() const { return divideCeil(size, Word::numBytes); }
};

/// An instruction that fails sets `status`, after which every range is empty.
/// It may then run to its end: a failed frame's effects are undone anyway.
class Frame {
public:
  Frame(Execution &execution, const Message &message, const Code &code)
      : execution(execution), world(execution.world), message(message),
        code(code), gas(message.gas) {}

  MessageResult run();

private:
  void step(Opcode op);
  void stepStack(Opcode op);
  void compute(Opcode op);
  Word readEnvironment(Opcode op) const;
  Word read(Opcode op);
  void write(Opcode op);
  void jump(Opcode op);
  void finish(Opcode op);

  Word hash();
  void copyToMemory(const Word &to, BytesRef source);
  void store();
  void log(unsigned numTopics);
  void call(Opcode op);
  void create(Opcode op);
  bool send(Opcode op, const Message &inner, const Address &target);
  void selfDestruct();

  Word pop() { return stack.pop_back_val(); }
  Address popAccount();
  Range popRange() {
    Word offset = pop();
    return claim(offset, pop());
  }
  Range claim(const Word &offset, const Word &size);
  MutableArrayRef<uint8_t> at(Range range) {
    return MutableArrayRef(memory).slice(range.offset, range.size);
  }
  void halt(RunStatus reason) { status = status.value_or(reason); }
  void require(bool condition) {
    if (!condition)
      halt(RunStatus::Failed);
  }
  void charge(uint64_t amount) {
    require(amount <= gas);
    gas -= std::min(amount, gas);
  }
  /// All but a 64th of the gas may go to another frame (EIP-150).
  uint64_t spareGas() const { return gas - gas / 64; }

  Execution &execution;
  World &world;
  const Message &message;
  const Code &code;
  uint64_t gas;
  uint32_t pc = 0, nextPc = 0;
  std::optional<RunStatus> status;
  SmallVector<Word, 0> stack;
  Bytes memory, returnData, output;
};

} // namespace

MessageResult Frame::run() {
  stack.reserve(32);
  BytesRef bytes = code.bytes();
  while (!status) {
    pc = nextPc++;
    Opcode op = pc < bytes.size() ? Opcode(bytes[pc]) : Opcode::Stop;
    if (execution.options.onStep)
      execution.options.onStep(message.depth, pc, op, stack);
    if (--execution.stepsLeft < 0)
      halt(RunStatus::StepLimit);
    require(stack.size() >= traits(op).inputs);
    charge(traits(op).gas);
    if (status)
      break;
    step(op);
    require(stack.size() <= maxStackDepth);
  }
  if (status == RunStatus::Success || status == RunStatus::Reverted)
    return {*status, gas, std::move(output), pc};
  return {*status, 0, {}, pc};
}

void Frame::step(Opcode op) {
  switch (traits(op).kind) {
  case OpcodeKind::Stack:
    return stepStack(op);
  case OpcodeKind::Pure:
    return compute(op);
  case OpcodeKind::Environment:
    return stack.push_back(readEnvironment(op));
  case OpcodeKind::Read:
    return stack.push_back(read(op));
  case OpcodeKind::Write:
    return write(op);
  case OpcodeKind::Jump:
    return jump(op);
  case OpcodeKind::Call:
    return op == Opcode::Create || op == Opcode::Create2 ? create(op)
                                                         : call(op);
  case OpcodeKind::Halt:
  case OpcodeKind::Undefined:
    return finish(op);
  }
}

void Frame::stepStack(Opcode op) {
  if (isPush(op)) {
    stack.push_back(readWord(code.bytes(), nextPc, immediateSize(op)));
    nextPc += immediateSize(op);
  } else if (isDup(op)) {
    stack.push_back(stack[stack.size() - dupDepth(op)]);
  } else if (isSwap(op)) {
    std::swap(stack.back(), stack[stack.size() - 1 - swapDepth(op)]);
  } else if (op == Opcode::Pop) {
    stack.pop_back();
  } else if (op == Opcode::Pc) {
    stack.push_back(pc);
  }
}

void Frame::compute(Opcode op) {
  std::array<Word, 3> operands;
  unsigned count = traits(op).inputs;
  for (unsigned i = 0; i < count; ++i)
    operands[i] = pop();
  if (op == Opcode::Exp)
    charge(cost::exponentByte * divideCeil(operands[1].activeBits(), 8));
  stack.push_back(evaluate(op, ArrayRef(operands).take_front(count)));
}

Word Frame::readEnvironment(Opcode op) const {
  switch (op) {
  case Opcode::Address:
    return message.self;
  case Opcode::Origin:
    return execution.origin;
  case Opcode::Caller:
    return message.caller;
  case Opcode::CallValue:
    return message.value;
  case Opcode::CallDataSize:
    return message.input.size();
  case Opcode::CodeSize:
    return code.bytes().size();
  case Opcode::Coinbase:
    return execution.block.coinbase;
  case Opcode::Timestamp:
    return execution.block.timestamp;
  case Opcode::Number:
    return execution.block.number;
  case Opcode::PrevRandao:
    return execution.block.prevRandao;
  case Opcode::GasLimit:
    return blockGasLimit;
  case Opcode::GasPrice:
  case Opcode::BaseFee:
    return 0;
  case Opcode::ChainId:
  case Opcode::BlobBaseFee:
    return 1;
  default:
    llvm_unreachable("not an environment opcode");
  }
}

Word Frame::read(Opcode op) {
  switch (op) {
  case Opcode::MLoad:
    return Word::fromBytes(at(claim(pop(), Word::numBytes)));
  case Opcode::MSize:
    return memory.size();
  case Opcode::Keccak256:
    return hash();
  case Opcode::CallDataLoad:
    return readWord(message.input, pop().limitedTo());
  case Opcode::ReturnDataSize:
    return returnData.size();
  case Opcode::SLoad:
    charge(execution.warm(message.self, stack.back()) * cost::coldLoad);
    return world.load(message.self, pop());
  case Opcode::TLoad:
    return execution.transient.lookup({message.self, pop()});
  case Opcode::Balance:
    return world.balance(popAccount());
  case Opcode::SelfBalance:
    return world.balance(message.self);
  case Opcode::ExtCodeSize:
    return world.codeBytes(popAccount()).size();
  case Opcode::ExtCodeHash: {
    Address account = popAccount();
    execution.stepsLeft -= world.codeBytes(account).size() / Word::numBytes;
    return world.isEmpty(account) ? Word() : keccak(world.codeBytes(account));
  }
  case Opcode::BlockHash:
    return execution.block.hashOfBlock(pop());
  case Opcode::BlobHash:
    pop();
    return 0;
  case Opcode::Gas:
    return gas;
  default:
    llvm_unreachable("not a reading opcode");
  }
}

void Frame::write(Opcode op) {
  switch (op) {
  case Opcode::MStore:
  case Opcode::MStore8: {
    Range range = claim(pop(), op == Opcode::MStore ? Word::numBytes : 1);
    return copyPadded(at(range), pop().toBytes(), Word::numBytes - range.size);
  }
  case Opcode::CallDataCopy:
    return copyToMemory(pop(), message.input);
  case Opcode::CodeCopy:
    return copyToMemory(pop(), code.bytes());
  case Opcode::ExtCodeCopy: {
    BytesRef source = world.codeBytes(popAccount());
    return copyToMemory(pop(), source);
  }
  case Opcode::ReturnDataCopy: {
    const Word &from = stack.end()[-2], &size = stack.end()[-3];
    require(from <= returnData.size() && size <= returnData.size() - from);
    return copyToMemory(pop(), returnData);
  }
  case Opcode::MCopy: {
    Bytes source = at(claim(stack.end()[-2], stack.end()[-3])).vec();
    stack.end()[-2] = 0;
    return copyToMemory(pop(), source);
  }
  case Opcode::SStore:
    return store();
  case Opcode::TStore: {
    require(!message.isStatic);
    Word slot = pop();
    execution.transient[{message.self, slot}] = pop();
    return;
  }
  default:
    return log(logTopics(op));
  }
}

void Frame::jump(Opcode op) {
  Word target = pop();
  if (op == Opcode::JumpI && pop().isZero())
    return;
  require(code.isJumpDestination(target));
  nextPc = target.low64();
}

void Frame::finish(Opcode op) {
  if (op == Opcode::Return || op == Opcode::Revert)
    output = at(popRange()).vec();
  else if (op == Opcode::SelfDestruct)
    selfDestruct();
  else
    require(op == Opcode::Stop);
  halt(op == Opcode::Revert ? RunStatus::Reverted : RunStatus::Success);
}

Address Frame::popAccount() {
  Address account = toAddress(pop());
  charge(execution.warm(account) * cost::coldAccount);
  return account;
}

Range Frame::claim(const Word &offset, const Word &size) {
  if (size.isZero())
    return {};
  // No gas could pay for this much, and the sums below cannot wrap.
  constexpr uint64_t tooFar = UINT32_MAX;
  Range range{offset.limitedTo(tooFar), size.limitedTo(tooFar)};
  uint64_t had = memory.size() / Word::numBytes;
  uint64_t needed = divideCeil(range.offset + range.size, Word::numBytes);
  if (needed > had)
    charge(cost::memory(needed) - cost::memory(had));
  if (status)
    return {};
  if (needed > had)
    memory.resize(needed * Word::numBytes);
  execution.stepsLeft -= range.words() - 1;
  return range;
}

Word Frame::hash() {
  Range range = popRange();
  charge(cost::hashWord * range.words());
  Word digest = keccak(at(range));
  if (execution.options.keepPreimages)
    execution.receipt.preimages.emplace_back(digest, at(range).vec());
  return digest;
}

void Frame::copyToMemory(const Word &to, BytesRef source) {
  uint64_t from = pop().limitedTo();
  Range range = claim(to, pop());
  charge(cost::copyWord * range.words());
  copyPadded(at(range), source, from);
}

void Frame::store() {
  // The stipend must never be enough to change state (EIP-2200).
  require(!message.isStatic && gas > cost::stipend);
  Word slot = pop(), after = pop(), before = world.load(message.self, slot);
  charge(execution.warm(message.self, slot) * cost::coldStore);
  if (before == after || before != execution.original.load(message.self, slot))
    charge(cost::dirtyStore);
  else
    charge(before.isZero() ? cost::newStore : cost::resetStore);
  world.store(message.self, slot, after);
  execution.receipt.writes.push_back({message.self, slot, before, after});
}

void Frame::log(unsigned numTopics) {
  require(!message.isStatic);
  Range range = popRange();
  charge(cost::logByte * range.size);
  LogRecord record{message.self, {}, at(range).vec()};
  for (unsigned i = 0; i < numTopics; ++i)
    record.topics.push_back(pop());
  execution.receipt.logs.push_back(std::move(record));
}

void Frame::call(Opcode op) {
  uint64_t offered = pop().limitedTo();
  Address target = popAccount();
  Word value = op == Opcode::Call || op == Opcode::CallCode ? pop() : Word();
  Range in = popRange(), out = popRange();
  bool pays = !value.isZero();
  charge(pays * cost::callValue);
  if (pays && op == Opcode::Call) {
    require(!message.isStatic);
    charge(world.isEmpty(target) * cost::newAccount);
  }
  if (status)
    return;

  uint64_t given = std::min(offered, spareGas());
  gas -= given;
  Message inner{message.self,
                target,
                value,
                at(in),
                given + pays * cost::stipend,
                message.depth + 1,
                message.isStatic || op == Opcode::StaticCall};
  if (op == Opcode::CallCode || op == Opcode::DelegateCall)
    inner.self = message.self;
  if (op == Opcode::DelegateCall) {
    inner.caller = message.caller;
    inner.value = message.value;
    inner.movesValue = false;
  }
  stack.push_back(send(op, inner, target));
  copyPadded(at(out).take_front(returnData.size()), returnData, 0);
}

void Frame::create(Opcode op) {
  require(!message.isStatic);
  Word value = pop();
  Range range = popRange();
  charge(cost::creationWord * range.words());
  Address address = createdAddress(message.self, world.nonce(message.self));
  if (op == Opcode::Create2) { // EIP-1014
    charge(cost::hashWord * range.words());
    Bytes preimage = {0xff};
    appendWord(preimage, message.self, addressBytes);
    appendWord(preimage, pop());
    appendWord(preimage, keccak(at(range)));
    address = toAddress(keccak(preimage));
  }
  if (status)
    return;

  execution.warm(message.self);
  Message inner{message.self, address,    value,
                at(range),    spareGas(), message.depth + 1};
  gas -= inner.gas;
  stack.push_back(send(op, inner, address) ? address : Word());
}

/// Runs and records a call or a creation, and takes back the gas that it left.
bool Frame::send(Opcode op, const Message &inner, const Address &target) {
  std::vector<CallRecord> &calls = execution.receipt.calls;
  size_t index = calls.size();
  Word value = inner.movesValue ? inner.value : Word();
  calls.push_back({op, message.self, target, value, inner.input.vec(), Bytes(),
                   false, inner.depth, pc});

  MessageResult result;
  if (inner.depth > maxCallDepth || world.balance(message.self) < value) {
    result = {RunStatus::Failed, inner.gas};
  } else if (op == Opcode::Create || op == Opcode::Create2) {
    world.setNonce(message.self, world.nonce(message.self) + 1);
    result = execution.create(inner);
  } else {
    result = execution.call(inner, target);
  }
  if (result.status == RunStatus::Unsupported ||
      result.status == RunStatus::StepLimit)
    halt(result.status);

  gas += result.gasLeft;
  calls[index].output = returnData = std::move(result.output);
  return calls[index].success = result.status == RunStatus::Success;
}

void Frame::selfDestruct() {
  require(!message.isStatic);
  Address heir = toAddress(pop());
  Word balance = world.balance(message.self);
  charge(execution.warm(heir) * cost::coldBeneficiary);
  charge((!balance.isZero() && world.isEmpty(heir)) * cost::newAccount);
  execution.transfer(message.self, heir, balance);
  execution.receipt.destroyed.push_back(message.self);
}

MessageResult interpreter::runFrame(Execution &execution,
                                    const Message &message, const Code &code) {
  return Frame(execution, message, code).run();
}
