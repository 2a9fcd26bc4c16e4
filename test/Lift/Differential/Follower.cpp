//===- Follower.cpp - Runs lifted code beside a run of its bytecode -------===//

#include "test/Lift/Differential/Follower.h"

#include "lib/Dialect/EVM/Locations.h"
#include "lib/EVM/Arithmetic.h"
#include "lib/EVM/Keccak.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::evm;
using namespace vetsc::test;

constexpr uint64_t stepLimit = 100'000;
constexpr uint64_t memoryLimit = 1 << 22;

static bool changesWorld(Opcode opcode) {
  using enum Opcode;
  return traits(opcode).kind == OpcodeKind::Call || isLog(opcode) ||
         llvm::is_contained({SStore, TStore, SelfDestruct}, opcode);
}

Trace Trace::record(World &world, const BlockHeader &block,
                    const Transaction &transaction) {
  Trace trace;
  bool awaitsResult = false;
  auto onStep = [&](unsigned depth, uint32_t pc, Opcode opcode,
                    ArrayRef<Word> stack) {
    if (depth > 0)
      return;
    if (std::exchange(awaitsResult, false))
      trace.events.back().result = stack.back();
    trace.last = opcode;
    if (!changesWorld(opcode) && !isQuery(opcode) && !isEnvironment(opcode) &&
        opcode != Opcode::SLoad && opcode != Opcode::TLoad)
      return;
    auto operands = llvm::reverse(stack.take_back(traits(opcode).inputs));
    trace.events.push_back({opcode, pc, Words(operands)});
    awaitsResult = traits(opcode).outputs;
  };
  trace.receipt = execute(world, block, transaction,
                          {.stepLimit = stepLimit, .onStep = onStep});
  return trace;
}

MutableArrayRef<uint8_t> Follower::at(const Word &offset, const Word &size) {
  if (size.isZero())
    return {};
  if (offset > memoryLimit || size > memoryLimit) {
    end(Outcome::Undecided);
    return {};
  }
  memory.resize(std::max<size_t>(memory.size(), (offset + size).low64()));
  return MutableArrayRef(memory).slice(offset.low64(), size.low64());
}

/// The environment is read early, so the bytecode may never have asked for it.
Word Follower::getEnvironment(Opcode opcode) const {
  if (opcode == Opcode::CallDataSize)
    return input.size();
  auto event = llvm::find_if(
      trace.events, [&](const Event &event) { return event.opcode == opcode; });
  return event == trace.events.end() ? 0 : event->result;
}

/// Advances to the event of the current operation, over reads that were unused.
Word Follower::follow(ArrayRef<Word> operands) {
  while (!events.empty()) {
    const Event &event = events.consume_front();
    if (event.pc == getProgramCounter(last->getLoc()) &&
        ArrayRef(event.operands) == operands)
      return event.result;
    if (changesWorld(event.opcode))
      break;
  }
  end(Outcome::Differs);
  return 0;
}

/// A receipt lists no calls if the transaction reverted.
const CallRecord *Follower::takeCall(const Word &offset, const Word &size) {
  calls =
      calls.drop_while([](const CallRecord &call) { return call.depth > 1; });
  if (calls.empty()) {
    end(trace.receipt.succeeded() ? Outcome::Differs : Outcome::Undecided);
    return nullptr;
  }
  const CallRecord &call = calls.consume_front();
  expect(BytesRef(call.input) == BytesRef(at(offset, size)));
  answer = call.output;
  return &call;
}

Word Follower::call(CallOp op, Words operands) {
  if (traits(op.getOpcode()).inputs < operands.size()) {
    expect(operands[2].isZero());
    operands.erase(&operands[2]);
  }
  Word result = follow(operands);
  ArrayRef<Word> ranges = ArrayRef(operands).take_back(4);
  if (takeCall(ranges[0], ranges[1]))
    copyPadded(at(ranges[2], ranges[3]).take_front(answer.size()), answer, 0);
  return result;
}

void Follower::log(ArrayRef<Word> operands) {
  follow(operands);
  BytesRef data = at(operands[0], operands[1]);
  expect(!trace.receipt.succeeded() ||
         llvm::any_of(trace.receipt.logs, [&](const LogRecord &log) {
           return BytesRef(log.data) == data &&
                  ArrayRef(log.topics) == operands.drop_front(2);
         }));
}

void Follower::copy(Opcode opcode, ArrayRef<Word> operands) {
  using enum Opcode;
  if (opcode == ExtCodeCopy)
    return end(Outcome::Undecided);
  Bytes moved;
  if (opcode == MCopy)
    moved = at(operands[1], operands[2]);
  BytesRef source = opcode == CallDataCopy     ? input
                    : opcode == CodeCopy       ? code
                    : opcode == ReturnDataCopy ? answer
                                               : BytesRef(moved);
  copyPadded(at(operands[0], operands[2]), source,
             opcode == MCopy ? 0 : operands[1].limitedTo(source.size()));
}

Word Follower::runMemory(Operation *op, ArrayRef<Word> operands) {
  if (isa<MLoadOp>(op))
    return readWord(at(operands[0], Word::numBytes), 0);
  if (isa<KeccakOp>(op))
    return keccak(BytesRef(at(operands[0], operands[1])));
  if (auto copying = dyn_cast<CopyOp>(op)) {
    copy(copying.getOpcode(), operands);
  } else {
    unsigned size = isa<MStoreOp>(op) ? Word::numBytes : 1;
    copyPadded(at(operands[0], size), operands[1].toBytes(),
               Word::numBytes - size);
  }
  return 0;
}

Word Follower::runInWorld(Operation *op, ArrayRef<Word> operands) {
  if (auto message = dyn_cast<CallOp>(op))
    return call(message, Words(operands));
  if (isa<LogOp>(op)) {
    log(operands);
    return 0;
  }
  if (isa<CreateOp>(op))
    takeCall(operands[1], operands[2]);
  return follow(operands);
}

/// An immutable is named by its offset in the deployed code.
Words Follower::runOperation(Operation *op, ArrayRef<Word> operands) {
  if (auto helper = dyn_cast<CallHelperOp>(op))
    return runBody(
        SymbolTable::lookupNearestSymbolFrom(op, helper.getCalleeAttr())
            ->getRegion(0),
        Words(operands));
  return {TypeSwitch<Operation *, Word>(op)
              .Case([](ConstantOp constant) { return constant.getValue(); })
              .Case([&](ArithmeticOp arithmetic) {
                return evaluate(arithmetic.getOpcode(), operands);
              })
              .Case([&](EnvOp env) { return getEnvironment(env.getOpcode()); })
              .Case([&](CallDataLoadOp) {
                return readWord(input, operands[0].limitedTo(input.size()));
              })
              .Case([&](ImmutableOp read) {
                return readWord(deployed, read.getIndex());
              })
              .Case([&](SetImmutableOp write) {
                expect(!trace.receipt.succeeded() ||
                       readWord(deployed, write.getIndex()) == operands[0]);
                return Word();
              })
              .Case<MLoadOp, MStoreOp, MStore8Op, KeccakOp, CopyOp>(
                  [&](auto) { return runMemory(op, operands); })
              .Default([&](auto) { return runInWorld(op, operands); })};
}

void Follower::exit(Operation *op, ArrayRef<Word> operands) {
  if (isa<RevertOp, UnresolvedOp>(op))
    return end(isa<RevertOp>(op) ? Outcome::Reverted : Outcome::Undecided);
  if (isa<SelfDestructOp>(op))
    follow(operands);
  auto function = dyn_cast<FuncOp>(op->getParentOp());
  if (!function || function.getKind() != EntryKind::Constructor)
    expect(BytesRef(trace.receipt.output) ==
           (isa<ReturnOp>(op) ? at(operands[0], operands[1]) : BytesRef()));
  expect(llvm::none_of(
      events, [](const Event &event) { return changesWorld(event.opcode); }));
  end(Outcome::Succeeded);
}

Words Follower::runBody(Region &body, Words arguments) {
  DenseMap<Value, Word> values;
  auto bind = [&](ValueRange names, ArrayRef<Word> words) {
    for (auto [name, word] : llvm::zip(names, words))
      values[name] = word;
  };
  auto get = [&](ValueRange names) {
    return llvm::map_to_vector<7>(names,
                                  [&](Value name) { return values.at(name); });
  };
  for (Block *block = &body.front(); outcome == Outcome::Running;) {
    bind(block->getArguments(), arguments);
    for (Operation &op : block->without_terminator()) {
      last = &op;
      bind(op.getResults(), runOperation(&op, get(op.getOperands())));
      if (outcome != Outcome::Running)
        return {};
    }
    last = block->getTerminator();
    expect(++steps < stepLimit);
    Words operands = get(last->getOperands());
    if (isa<LeaveOp>(last))
      return operands;
    if (auto branch = dyn_cast<BranchOpInterface>(last)) {
      unsigned taken = isa<CondBranchOp>(last) && operands[0].isZero();
      arguments =
          get(branch.getSuccessorOperands(taken).getForwardedOperands());
      block = last->getSuccessor(taken);
    } else {
      exit(last, operands);
    }
  }
  return {};
}

Follower::Outcome Follower::run(FuncOp function) {
  runBody(function.getBody(), {});
  return outcome;
}
