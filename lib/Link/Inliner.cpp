//===- Inliner.cpp - Copies an entry point into a caller ------------------===//

#include "lib/Link/Inliner.h"

#include "lib/Dialect/BMG/BMGOps.h"
#include "lib/Dialect/EVM/FoldingBuilder.h"
#include "lib/EVM/Keccak.h"
#include "lib/EVM/World.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::link;

Value link::buildUnknown(OpBuilder &builder, Location loc, StringRef reason) {
  return bmg::UnknownOp::create(
      builder, loc, evm::getWordType(builder.getContext()), reason, {});
}

Value link::stripAddressMask(Value value) {
  auto mask = value.getDefiningOp<evm::AndOp>();
  const Word *bits = mask ? evm::getConstant(mask.getRhs()) : nullptr;
  return bits && *bits == toAddress(Word::allOnes()) ? mask.getLhs() : value;
}

evm::FuncOp link::findEntry(evm::ContractOp contract, evm::EntryKind kind) {
  for (auto function : contract.getOps<evm::FuncOp>())
    if (function.getKind() == kind)
      return function;
  return nullptr;
}

evm::FuncOp link::findEntry(evm::ContractOp contract,
                            std::optional<uint32_t> selector) {
  for (auto function : contract.getOps<evm::FuncOp>())
    if (selector ? function.getSelector() == selector
                 : function.getKind() == evm::EntryKind::Receive)
      return function;
  return findEntry(contract, evm::EntryKind::Fallback);
}

static Block *addRevertBlock(Operation *near) {
  OpBuilder builder(near);
  Block *block = builder.createBlock(near->getParentRegion(),
                                     near->getParentRegion()->end());
  evm::RevertOp::create(builder, near->getLoc());
  return block;
}

void link::requireBefore(Operation *at, Value condition) {
  Block *before = at->getBlock();
  Block *after = before->splitBlock(at);
  auto builder = OpBuilder::atBlockEnd(before);
  evm::CondBranchOp::create(builder, at->getLoc(), condition, ValueRange(),
                            ValueRange(), after, addRevertBlock(at));
}

void link::revertAt(Operation *op) {
  requireBefore(
      op, evm::FoldingBuilder(op->getParentRegion()->front()).constant(0));
}

namespace {
/// Turns a copy of a callee's operations into code of the caller.
class Adapter {
public:
  Adapter(evm::FoldingBuilder &builder, const Frame &frame, Block *exit)
      : builder(builder), frame(frame), exit(exit) {}

  void adapt(Operation *op);

private:
  Value adaptValue(Operation *op);
  Value adaptEnvironment(Opcode opcode);
  Value adaptArgument(evm::ArgOp op);
  Value readArgument(Value position);
  Value readContent(Value position);
  void leave(Operation *terminator);
  void clobber(StringRef reason);
  Value unknown(StringRef reason) {
    return buildUnknown(builder, builder.getLoc(), reason);
  }

  evm::FoldingBuilder &builder;
  const Frame &frame;
  /// Takes the size of the answer, and then its words.
  Block *exit;
};
} // namespace

/// The word at a position in bytes among the arguments.
Value Adapter::readArgument(Value position) {
  const Word *offset = evm::getConstant(position);
  if (!offset || offset->limitedTo() % Word::numBytes != 0 ||
      offset->limitedTo() / Word::numBytes >= frame.arguments->size())
    return unknown("argument of a linked call");
  return (*frame.arguments)[offset->low64() / Word::numBytes];
}

/// The identity of the string whose length is at `position`.
Value Adapter::readContent(Value position) {
  const Word *length = evm::getConstant(readArgument(position));
  if (!length || *length > frame.arguments->size() * Word::numBytes)
    return unknown("argument of a linked call");
  if (length->isZero())
    return builder.constant(keccak(StringRef()));
  SmallVector<Value> parts;
  SmallVector<int32_t> sizes;
  for (uint64_t done = 0; done < length->low64(); done += Word::numBytes) {
    unsigned size = std::min<uint64_t>(Word::numBytes, length->low64() - done);
    Value word = readArgument(builder.add(position, done + Word::numBytes));
    parts.push_back(
        builder.shift(Opcode::Shr, 8 * (Word::numBytes - size), word));
    sizes.push_back(int32_t(size));
  }
  return evm::HashOp::create(builder, builder.getLoc(), builder.getWordType(),
                             parts, sizes);
}

Value Adapter::adaptArgument(evm::ArgOp op) {
  if (!frame.arguments) {
    SmallVector<int32_t> path(op.getPath());
    path[0] += frame.skippedWords;
    op.setPath(path);
    return op;
  }
  // Offsets count from the start of the list of words that holds them.
  Value list = builder.constant(0), word;
  ValueRange indices = op.getIndices();
  for (int32_t step : op.getPath()) {
    if (word)
      list = builder.build(Opcode::Add, {list, word});
    Value index = builder.constant(std::max(step, 0));
    if (step == evm::ArgOp::kIndex) {
      list = builder.add(list, Word::numBytes);
      index = indices.front();
      indices = indices.drop_front();
    }
    Value offset =
        builder.build(Opcode::Mul, {index, builder.constant(Word::numBytes)});
    word = readArgument(builder.build(Opcode::Add, {list, offset}));
  }
  Value target = builder.build(Opcode::Add, {list, word});
  if (op.getPart() == evm::ArgPart::Content)
    return readContent(target);
  return builder.mask(
      op.getPart() == evm::ArgPart::Value ? word : readArgument(target),
      Word::lowBits(op.getBits()));
}

Value Adapter::adaptEnvironment(Opcode opcode) {
  if (opcode == Opcode::CallDataSize && frame.arguments)
    return unknown("size of a linked call's input");
  Value given = opcode == Opcode::Address     ? frame.self
                : opcode == Opcode::Caller    ? frame.caller
                : opcode == Opcode::CallValue ? frame.value
                                              : Value();
  return given ? given : builder.env(opcode);
}

/// What takes the place of `op`'s result, or null. The callee's memory is not
/// the caller's, so what recovery left of it is lost.
Value Adapter::adaptValue(Operation *op) {
  return llvm::TypeSwitch<Operation *, Value>(op)
      .Case([&](evm::ConstantOp op) { return builder.constant(op.getValue()); })
      .Case([&](evm::EnvOp op) { return adaptEnvironment(op.getOpcode()); })
      .Case([&](evm::ArgOp op) { return adaptArgument(op); })
      .Case([&](evm::ArithmeticOp op) { return builder.refold(op); })
      .Case([&](evm::MLoadOp) { return unknown("memory"); })
      .Case([&](evm::KeccakOp) { return unknown("hash of memory"); })
      .Case([&](evm::CallDataLoadOp) {
        return frame.arguments || frame.skippedWords ? unknown("calldata")
                                                     : Value();
      })
      .Default(nullptr);
}

void Adapter::clobber(StringRef reason) {
  bmg::ClobberOp::create(builder, builder.getLoc(), reason, Value());
}

void Adapter::leave(Operation *terminator) {
  auto returning = dyn_cast<evm::ReturnOp>(terminator);
  SmallVector<Value> passed = {returning ? returning.getSize()
                                         : builder.constant(0)};
  if (auto words = dyn_cast_if_present<evm::WordsOp>(terminator->getPrevNode());
      words && returning) {
    llvm::append_range(passed, words.getWords());
    words.erase();
  }
  passed.truncate(std::min<size_t>(passed.size(), exit->getNumArguments()));
  while (passed.size() < exit->getNumArguments())
    passed.push_back(unknown("answer of a linked call"));
  evm::BranchOp::create(builder, terminator->getLoc(), passed, exit);
}

void Adapter::adapt(Operation *op) {
  builder.moveTo(op);
  if (Value value = adaptValue(op)) {
    if (value.getDefiningOp() == op)
      return;
    op->getResult(0).replaceAllUsesWith(value);
  } else if (auto helper = dyn_cast<evm::CallHelperOp>(op)) {
    StringRef reason = "internal function that is not inlined";
    if (!helper.getView())
      clobber(reason);
    for (Value result : helper.getResults())
      result.replaceAllUsesWith(unknown(reason));
  } else if (isa<evm::SelfDestructOp>(op) && frame.self) {
    clobber("a linked contract destroys itself");
    leave(op);
  } else if (isa<evm::StopOp, evm::ReturnOp>(op)) {
    leave(op);
  } else if (isa<evm::LogOp>(op)) {
    if (auto words = dyn_cast_if_present<evm::WordsOp>(op->getPrevNode()))
      words.erase();
  } else if (!isa<evm::MStoreOp, evm::MStore8Op, evm::CopyOp>(op)) {
    return;
  }
  op->erase();
}

Value link::inlineBefore(Operation *at, evm::FuncOp callee, const Frame &frame,
                         MutableArrayRef<Value> answers) {
  Block *before = at->getBlock();
  Region &body = *before->getParent();
  evm::FoldingBuilder builder(body.front());
  Block *after = before->splitBlock(at);
  for (size_t i = 0; i <= answers.size(); ++i)
    after->addArgument(builder.getWordType(), at->getLoc());

  IRMapping mapping;
  callee.getBody().cloneInto(&body, after->getIterator(), mapping);
  Block *start = mapping.lookup(&callee.getBody().front());
  builder.setInsertionPointToEnd(before);
  if (frame.runs) {
    SmallVector<Value> nothing(after->getNumArguments(), builder.constant(0));
    evm::CondBranchOp::create(builder, at->getLoc(), frame.runs, ValueRange(),
                              nothing, start, after);
  } else {
    evm::BranchOp::create(builder, at->getLoc(), ValueRange(), start);
  }

  Adapter adapter(builder, frame, after);
  for (Block *block : llvm::ReversePostOrderTraversal<Block *>(start))
    for (Operation &op : llvm::make_early_inc_range(*block))
      adapter.adapt(&op);
  llvm::copy(after->getArguments().drop_front(), answers.begin());
  return after->getArgument(0);
}

/// The reads of the size of return data that no call but `call` can precede.
static SmallVector<Value> findAnswerSizes(Operation *call) {
  SmallVector<Value> sizes;
  DenseSet<Block *> passed;
  SmallVector<Operation *> starts = {call->getNextNode()};
  auto isPassed = [&](Block *block) { return passed.contains(block); };
  while (!starts.empty()) {
    Operation *op = starts.pop_back_val();
    for (; !isa<evm::CallOp, evm::InvokeOp, evm::CreateOp, evm::CallHelperOp>(
               op) &&
           op->getNextNode();
         op = op->getNextNode())
      if (auto query = dyn_cast<evm::QueryOp>(op);
          query && query.getOpcode() == Opcode::ReturnDataSize)
        sizes.push_back(query);
    if (op->getNextNode() || !passed.insert(op->getBlock()).second)
      continue;
    for (Block *next : op->getSuccessors())
      if (next != call->getBlock() &&
          llvm::all_of(next->getPredecessors(), isPassed))
        starts.push_back(&next->front());
  }
  return sizes;
}

Answer link::inlineCall(Operation *call, evm::FuncOp callee,
                        const Frame &frame) {
  SmallVector<Value> sizes = findAnswerSizes(call);
  SmallVector<Value, 1> answers(call->getNumResults() - 1);
  Value size = inlineBefore(call->getNextNode(), callee, frame, answers);
  for (Value read : sizes)
    read.replaceAllUsesWith(size);
  for (auto [old, answer] : llvm::zip(call->getResults().drop_front(), answers))
    old.replaceAllUsesWith(answer);
  call->getResult(0).replaceAllUsesWith(
      frame.runs
          ? frame.runs
          : evm::FoldingBuilder(call->getParentRegion()->front()).constant(1));
  return {size, answers};
}

namespace {
/// Follows the paths on which a call has failed.
class FailureWalk {
public:
  explicit FailureWalk(Value ok) { known[ok] = false; }

  /// Whether every path from the end of `block` reverts.
  bool reverts(Block *block) {
    constexpr unsigned maxBlocks = 64;
    auto branch = dyn_cast<BranchOpInterface>(block->back());
    if (!branch || ++numBlocks > maxBlocks)
      return isa<evm::RevertOp>(block->back());
    auto test = dyn_cast<evm::CondBranchOp>(*branch);
    std::optional<bool> taken = test ? truthOf(test.getCondition()) : true;
    for (auto [index, next] : llvm::enumerate(branch->getSuccessors())) {
      if (taken == (index == 1))
        continue;
      for (BlockArgument argument : next->getArguments())
        known[argument] = truthOf(
            branch.getSuccessorOperands(index)[argument.getArgNumber()]);
      if (!reverts(next))
        return false;
    }
    return true;
  }

private:
  std::optional<bool> truthOf(Value value) {
    if (const Word *word = evm::getConstant(value))
      return !word->isZero();
    if (auto negation = value.getDefiningOp<evm::IsZeroOp>()) {
      std::optional<bool> input = truthOf(negation.getInput());
      return input ? std::optional(!*input) : std::nullopt;
    }
    if (auto both = value.getDefiningOp<evm::AndOp>())
      if (known.lookup(both.getLhs()) == false ||
          known.lookup(both.getRhs()) == false)
        return false;
    return known.lookup(value);
  }

  DenseMap<Value, std::optional<bool>> known;
  unsigned numBlocks = 0;
};
} // namespace

bool link::mustSucceed(Operation *call) {
  return FailureWalk(call->getResult(0)).reverts(call->getBlock());
}
