//===- Machine.cpp - Runs a transition on concrete words ------------------===//

#include "test/Slice/Differential/Machine.h"

#include "lib/EVM/Arithmetic.h"
#include "lib/EVM/Keccak.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::test;

constexpr unsigned maxRuns = 4096;
constexpr unsigned selectorBytes = 4;

static Word wordAt(BytesRef data, const Word &offset) {
  return readWord(data, offset.limitedTo(data.size()));
}

Word Deployment::intern(Bytes bytes) {
  Word identity = keccak(bytes);
  strings[identity] = std::move(bytes);
  return identity;
}

bmg::SlotRange Deployment::locate(bmg::VarOp var, ArrayRef<Word> keys) const {
  return bmg::locate(var, keys, [&](const Word &identity) {
    auto found = strings.find(identity);
    return found == strings.end() ? Bytes() : found->second;
  });
}

Word Deployment::read(const World &world, bmg::VarOp var, ArrayRef<Word> keys) {
  bmg::SlotRange range = locate(var, keys);
  if (var.getKind() < bmg::VarKind::StringLength)
    return range.extract(world.load(address, range.slot));
  Bytes bytes = bmg::readString(
      range.slot, [&](const Word &slot) { return world.load(address, slot); });
  return var.getKind() == bmg::VarKind::StringLength ? Word(bytes.size())
                                                     : intern(bytes);
}

Machine::Machine(Deployment &deployment, const World &world,
                 const BlockHeader &block, const Transaction &transaction,
                 BytesRef arguments, const Receipt &receipt)
    : deployment(deployment), world(world), header(block),
      transaction(transaction), arguments(arguments), receipt(receipt),
      calls(receipt.calls),
      balance(world.balance(deployment.address) + transaction.value) {}

bmg::VarOp Machine::getVar(Operation *op) {
  return deployment.symbols.lookup<bmg::VarOp>(
      cast<FlatSymbolRefAttr>(*op->getInherentAttr("var")).getAttr());
}

MaybeWord Machine::load(bmg::VarOp var, ArrayRef<Word> keys) {
  for (const Write &write : llvm::reverse(writes)) {
    size_t size = write.keys.size();
    if (write.var != var || keys.take_front(size) != ArrayRef(write.keys))
      continue;
    if (!write.range)
      return write.value;
    if (write.range->first <= keys[size] && keys[size] < write.range->second)
      return bmg::getInitialValue(var.getKind());
  }
  if (var.getPlace() == bmg::Place::Immutable)
    return deployment.immutables[var];
  if (var.getPlace() == bmg::Place::Transient)
    return 0;
  if (onRead)
    onRead(var, keys);
  return deployment.read(world, var, keys);
}

MaybeWord Machine::getEnvironment(Opcode opcode) const {
  switch (opcode) {
  case Opcode::Address:
    return deployment.address;
  case Opcode::Caller:
  case Opcode::Origin:
    return transaction.from;
  case Opcode::CallValue:
    return transaction.value;
  case Opcode::CallDataSize:
    return transaction.to ? transaction.data.size() : arguments.size();
  case Opcode::Timestamp:
    return header.timestamp;
  case Opcode::Number:
    return header.number;
  case Opcode::PrevRandao:
    return header.prevRandao;
  case Opcode::Coinbase:
    return header.coinbase;
  case Opcode::ChainId:
    return 1;
  default:
    return std::nullopt;
  }
}

Word Machine::getArgument(evm::ArgOp arg, ArrayRef<Word> indices) {
  Word base, position = Word(arg.getPath().front()) * Word::numBytes;
  for (int32_t step : arg.getPath().drop_front()) {
    bool isIndex = step == evm::ArgOp::kIndex;
    base += wordAt(arguments, position) + (isIndex ? Word::numBytes : 0);
    position = base + (isIndex ? indices.consume_front() : Word(step)) *
                          Word::numBytes;
  }
  Word word = wordAt(arguments, position);
  if (arg.getPart() == evm::ArgPart::Value)
    return word & Word::lowBits(arg.getBits());
  Word length = wordAt(arguments, base + word);
  if (arg.getPart() == evm::ArgPart::Length)
    return length;
  Bytes bytes(length.limitedTo(arguments.size()));
  copyPadded(bytes, arguments, (base + word + Word::numBytes).low64());
  return deployment.intern(bytes);
}

MaybeWord Machine::getHash(evm::HashOp hash, ArrayRef<Word> parts) {
  Bytes bytes;
  for (auto [part, size] : llvm::zip(parts, hash.getSizes())) {
    if (size != evm::HashOp::kDynamic)
      appendWord(bytes, part, size);
    else if (deployment.strings.contains(part))
      llvm::append_range(bytes, deployment.strings[part]);
    else
      return std::nullopt;
  }
  return deployment.intern(bytes);
}

MaybeWord Machine::evaluate(Operation *op, ArrayRef<Word> operands) {
  return llvm::TypeSwitch<Operation *, MaybeWord>(op)
      .Case([&](evm::ConstantOp constant) { return constant.getValue(); })
      .Case([&](evm::ArithmeticOp pure) {
        return vetsc::evaluate(pure.getOpcode(), operands);
      })
      .Case([&](evm::EnvOp env) { return getEnvironment(env.getOpcode()); })
      .Case([&](evm::ArgOp arg) { return getArgument(arg, operands); })
      .Case([&](evm::HashOp hash) { return getHash(hash, operands); })
      .Case([&](bmg::LoadOp) { return load(getVar(op), operands); })
      .Case([&](bmg::OverflowsOp check) {
        const Word &a = operands[0], &b = operands[1];
        return Word(check.getOpcode() == Opcode::Add
                        ? a + b < a
                        : a != 0 && a * b / a != b);
      })
      .Case([&](bmg::BalanceOp) { return balance; })
      .Case([&](bmg::BlockHashOp) { return header.hashOfBlock(operands[0]); })
      .Case([&](bmg::CodeSizeOp) -> MaybeWord {
        // The account may have been created by this very transaction.
        if (world.isEmpty(toAddress(operands[0])) && !receipt.calls.empty())
          return std::nullopt;
        return world.codeBytes(toAddress(operands[0])).size();
      })
      .Default(MaybeWord());
}

/// An unknown operand may not matter to a choice.
MaybeWord Machine::evaluate(Operation *op) {
  if (auto select = dyn_cast<bmg::SelectOp>(op)) {
    MaybeWord condition = values.lookup(select.getCondition());
    if (!condition)
      return std::nullopt;
    return values.lookup(op->getOperand(condition->isZero() ? 2 : 1));
  }
  Keys known;
  for (Value operand : op->getOperands())
    if (MaybeWord word = values.lookup(operand))
      known.push_back(*word);
  bool isAll = isa<bmg::AllOp>(op), isLogic = isAll || isa<bmg::AnyOp>(op);
  if (isLogic && llvm::any_of(known, [&](const Word &word) {
        return word.isZero() == isAll;
      }))
    return !isAll;
  if (known.size() < op->getNumOperands())
    return std::nullopt;
  return isLogic ? MaybeWord(isAll) : evaluate(op, known);
}

Word Machine::need(Value value) {
  MaybeWord word = values.lookup(value);
  if (!word)
    status = Status::Undecided;
  return word.value_or(0);
}

/// The contract's next call. Old compilers copy memory by calling account 4.
const CallRecord *Machine::takeCall() {
  calls = calls.drop_while(
      [](const CallRecord &call) { return call.depth > 1 || call.to == 4; });
  return calls.empty() ? nullptr : &calls.consume_front();
}

bool Machine::isSameInput(Operation *op, BytesRef input) {
  auto call = dyn_cast<bmg::CallOp>(op);
  if (!call)
    return input.empty();
  std::optional<uint32_t> selector = call.getSelector();
  if (!selector)
    return true;
  return Word::fromBytes(input.take_front(selectorBytes)) == *selector &&
         llvm::all_of(llvm::enumerate(call.getArgs()), [&](auto argument) {
           MaybeWord word = values.lookup(argument.value());
           return !word ||
                  word == wordAt(input, selectorBytes +
                                            argument.index() * Word::numBytes);
         });
}

void Machine::runCall(Operation *op, Value callee, Value value) {
  MaybeWord amount = value ? values.lookup(value) : Word();
  MaybeWord to = callee ? values.lookup(callee) : std::nullopt;
  CallRecord call;
  if (receipt.succeeded()) {
    const CallRecord *made = takeCall();
    if (!made || (to && to != made->to) || !isSameInput(op, made->input) ||
        (amount && made->kind != Opcode::DelegateCall &&
         amount != made->value)) {
      status = Status::WrongCall;
      return;
    }
    call = *made;
  } else if (isa<bmg::PayOp>(op) && to && amount && balance &&
             !world.code(*to)) {
    call = {.to = *to, .value = *amount, .success = amount <= balance};
  } else {
    status = Status::Undecided;
  }
  if (call.to == deployment.address)
    status = Status::Undecided;
  if (call.success && balance)
    *balance -= call.value;
  values[op->getResult(0)] =
      callee || !call.success ? Word(call.success) : call.to;
  for (auto [i, answer] : llvm::enumerate(op->getResults().drop_front()))
    values[answer] = call.output.size() > i * Word::numBytes
                         ? MaybeWord(wordAt(call.output, i * Word::numBytes))
                         : std::nullopt;
}

void Machine::addWrite(Operation *op, ValueRange keys, Write write) {
  write.var = getVar(op);
  for (Value key : keys)
    write.keys.push_back(need(key));
  if (write.value)
    *write.value &= Word::lowBits(write.var.getBits());
  writes.push_back(write);
}

void Machine::runLoop(bmg::LoopOp loop) {
  auto assign = [&](ValueRange targets, ValueRange sources) {
    auto words =
        llvm::map_to_vector(sources, [&](Value v) { return values.lookup(v); });
    for (auto [target, word] : llvm::zip(targets, words))
      values[target] = word;
  };
  assign(loop.getBody()->getArguments(), loop.getInits());
  bmg::YieldOp yield = loop.getYield();
  while (++numRuns < maxRuns) {
    runBlock(*loop.getBody());
    if (status != Status::Running || need(yield.getAgain()).isZero())
      return assign(loop.getResults(), yield.getResults());
    assign(loop.getBody()->getArguments(), yield.getNext());
  }
  status = Status::Undecided;
}

void Machine::runEffect(Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](bmg::RequireOp require) {
        if (need(require.getCondition()).isZero() && status == Status::Running)
          status = Status::Reverted;
      })
      .Case([&](bmg::StoreOp store) {
        addWrite(op, store.getKeys(),
                 {.value = values.lookup(store.getValue())});
      })
      .Case([&](bmg::ClearOp clear) {
        addWrite(op, clear.getKeys(),
                 {.range = {{need(clear.getFrom()), need(clear.getTo())}}});
      })
      .Case([&](bmg::PayOp pay) { runCall(op, pay.getTo(), pay.getAmount()); })
      .Case([&](bmg::CallOp call) {
        runCall(op, call.getCallee(), call.getValue());
      })
      .Case([&](bmg::LoopOp loop) { runLoop(loop); })
      .Case([&](bmg::SelfDestructOp) { destroyed = true; })
      .Default([&](Operation *) { status = Status::Undecided; });
}

void Machine::runBlock(Block &block) {
  for (Operation &op : block) {
    if (status != Status::Running || isa<bmg::YieldOp>(op))
      return;
    last = &op;
    auto effect = dyn_cast<bmg::Predicated>(op);
    if (!effect) {
      MaybeWord word = evaluate(&op);
      values[op.getResult(0)] = word;
    } else if (!effect.getPredicate() ||
               !need(effect.getPredicate()).isZero()) {
      runEffect(&op);
    } else {
      // Nothing may depend on these, and a telltale word shows if it does.
      for (Value result : op.getResults())
        values[result] = 0xbad;
    }
  }
}

Machine::Status Machine::run(bmg::TransitionOp transition) {
  runBlock(*transition.getBody());
  if (status == Status::Running && receipt.succeeded() && takeCall())
    return Status::WrongCall;
  return status;
}
