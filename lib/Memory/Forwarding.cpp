//===- Forwarding.cpp - Follows memory through a function -----------------===//

#include "lib/Memory/Forwarding.h"

#include "lib/Memory/Joins.h"
#include "lib/Memory/Loops.h"
#include "lib/Memory/Series.h"
#include "lib/Memory/Strings.h"
#include "lib/Memory/Tables.h"
#include "lib/Memory/Words.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

namespace {
class Forwarder {
public:
  Forwarder(Analysis &analysis, Guesses &guesses)
      : analysis(analysis), values(analysis.values), reader(analysis, guesses) {
  }

  bool run();

private:
  using Source = Write::Source;

  bool enter(Block *block);
  bool canTake(const Edge &edge);
  void sealLoopsOutside(Block *block);
  void forgetAll(Block *block);

  void visit(Operation &op);
  void visit(evm::MLoadOp load);
  void visit(evm::MStoreOp store);
  void visit(evm::MStore8Op store);
  void visit(evm::CopyOp copy);
  void visit(evm::KeccakOp keccak);
  void visit(evm::CallOp call);
  void visit(evm::CallHelperOp call);
  void visit(evm::SLoadOp load);
  void visit(evm::SStoreOp store);
  void visit(evm::QueryOp query);
  void visit(evm::CondBranchOp branch);
  Value keep(evm::MLoadOp load, const Range &range, const Element &element);
  void setFreePointer(Value pointer);

  Range locate(Value address, const Linear &size) {
    return analysis.heap.locate(values.factOf(address), size, state.open);
  }
  Range locate(Value address, Value size) {
    return locate(address, values.formOf(size));
  }
  Write &write(Source source, const Range &range);

  Analysis &analysis;
  Values &values;
  Reader reader;
  State state;
  SmallVector<Loop *> openLoops;
  DenseSet<Block *> visited;
};
} // namespace

//===----------------------------------------------------------------------===//
// Blocks
//===----------------------------------------------------------------------===//

bool Forwarder::run() {
  for (Block *block : analysis.flow.getOrder()) {
    sealLoopsOutside(block);
    if (enter(block)) {
      for (Operation &op : llvm::make_early_inc_range(*block))
        visit(op);
      analysis.history.exits[block] = state;
    }
    visited.insert(block);
  }
  sealLoopsOutside(nullptr);
  return reader.finish();
}

void Forwarder::sealLoopsOutside(Block *block) {
  while (!openLoops.empty() &&
         !(block && openLoops.back()->blocks->contains(block)))
    sealLoop(analysis, *openLoops.pop_back_val());
}

bool Forwarder::canTake(const Edge &edge) {
  if (!analysis.history.exits.contains(edge.from))
    return false;
  auto branch = dyn_cast<evm::CondBranchOp>(edge.from->back());
  if (!branch)
    return true;
  const Word *condition = values.constantOf(branch.getCondition());
  if (condition)
    return condition->isZero() == (edge.index == 1);
  auto *decided = analysis.decided.find(branch);
  return decided == analysis.decided.end() || decided->second == edge.index;
}

void Forwarder::forgetAll(Block *block) {
  for (BlockArgument argument : block->getArguments())
    values.defineAtom(argument).reach = anyAllocation;
  state = {nullptr, Value(), analysis.heap.getFirst()};
  analysis.history.advance(state.epochs);
  write(Source::Unknown, analysis.heap.getEverything());
}

/// Sets the state for the start of `block`. Returns whether it can run.
bool Forwarder::enter(Block *block) {
  if (block->isEntryBlock()) {
    state.open = analysis.heap.getFirst();
    if (isa<evm::HelperOp>(block->getParentOp()))
      forgetAll(block);
    return true;
  }
  Flow &flow = analysis.flow;
  if (evm::isRevertBlock(block) ||
      !analysis.history.exits.contains(flow.getDominator(block)))
    return false;
  SmallVector<Edge, 4> edges;
  for (const Edge &edge : getEdgesInto(block)) {
    if (canTake(edge)) {
      edges.push_back(edge);
    } else if (!visited.contains(edge.from) && !flow.isBackEdge(edge) &&
               flow.isReachable(edge.from)) {
      // A cycle with several entries.
      forgetAll(block);
      return true;
    }
  }
  if (edges.empty())
    return false;
  if (flow.isHeader(block))
    openLoops.push_back(&enterLoop(analysis, block, edges, state));
  else
    state = enterBlock(analysis, block, edges);
  return true;
}

/// A switch on a bit tests it a second time on the way to its default case.
void Forwarder::visit(evm::CondBranchOp branch) {
  Block *block = branch->getBlock();
  Block *before = block->getSinglePredecessor();
  auto earlier = before ? dyn_cast<evm::CondBranchOp>(before->back()) : nullptr;
  if (!earlier)
    return;
  auto [tested, negated] = values.stripNegations(branch.getCondition());
  auto [first, firstNegated] = values.stripNegations(earlier.getCondition());
  if (tested == first)
    analysis.decided[branch] =
        (earlier.getFalseDest() == block) != (negated != firstNegated);
}

//===----------------------------------------------------------------------===//
// Operations
//===----------------------------------------------------------------------===//

void Forwarder::visit(Operation &op) {
  if (isa<evm::ArithmeticOp>(op)) {
    values.factOf(op.getResult(0));
    return;
  }
  llvm::TypeSwitch<Operation *>(&op)
      .Case<evm::MLoadOp, evm::MStoreOp, evm::CondBranchOp, evm::SLoadOp,
            evm::KeccakOp, evm::SStoreOp, evm::CopyOp, evm::CallOp,
            evm::QueryOp, evm::MStore8Op, evm::CallHelperOp>(
          [&](auto known) { visit(known); })
      .Case([&](evm::CallDataLoadOp load) { analysis.calldata.visit(load); })
      .Case<evm::ReturnOp, evm::LogOp, evm::CreateOp>([&](auto reading) {
        Range range = locate(reading.getOffset(), reading.getSize());
        analysis.accesses.reads[reading] = range;
        reader.beginOperation(reading, state);
        markOutput(analysis, reader, reading, range, state.memory);
      })
      .Case([&](evm::LeaveOp leave) {
        analysis.accesses.reads[leave] = analysis.heap.getEverything();
      });
  if (mayChangeStorage(&op)) {
    analysis.history.advance(state.epochs, &op);
    if (!isa<evm::SStoreOp>(op))
      state.lastCall = &op;
  }
}

Write &Forwarder::write(Source source, const Range &range) {
  // What is written through a pointer stays in the heap.
  if (range.oldest == 0 &&
      mayOverlap(range, range.slice(freePointerAddress, wordSize)))
    state.freePointer = nullptr;
  Write &added = analysis.history.addWrite(state.memory, source, range);
  if (range.begin != range.end)
    state.memory = &added;
  return added;
}

void Forwarder::setFreePointer(Value pointer) {
  state.freePointer = values.resolve(pointer);
  state.open = analysis.heap.advance(state.open, values.formOf(pointer));
}

/// A loop that copies a word at a time is better followed as a whole.
static bool isCopied(evm::MLoadOp load) {
  return llvm::all_of(load->getUsers(), llvm::IsaPred<evm::MStoreOp>);
}

/// Defines `load`, whose word is unknown but for being `element`, if that is
/// set.
Value Forwarder::keep(evm::MLoadOp load, const Range &range,
                      const Element &element) {
  analysis.accesses.reads[load] = range;
  if (element.loop && isObject(analysis, element)) {
    values.defineByRecipe(
        load, {Opcode::MLoad, element.run, values.formOf(element.value)});
    Fact pointer = values.factOf(load);
    values.define(load, {pointer.form, load, element.loop->objects});
  } else {
    // A pointer in memory points to an allocation that is complete.
    values.defineAtom(load).reach = std::max(state.open->id - 1, 1U);
  }
  return load;
}

void Forwarder::visit(evm::MLoadOp load) {
  Range range = locate(load.getAddress(), wordSize);
  bool readsFreePointer =
      analysis.heap.exists() && range.begin == freePointerAddress;
  Value word = readsFreePointer ? state.freePointer : Value();
  if (!word) {
    reader.beginOperation(load, state);
    Pieces pieces = reader.read(range, state.memory, load);
    if (pieces.size() > 1)
      reader.splicer.remember(load, pieces);
    word = areKnown(pieces) ? reader.splicer.join(pieces, load) : Value();
    Element element = pieces.size() == 1 ? reader.takeElement() : Element();
    if (!word && !element.loop && range.allocation != state.open &&
        !isCopied(load))
      word = readTable(analysis, reader, range, state.memory, load);
    if (!word)
      word = keep(load, range, element);
    if (const Atom *atom = values.formOf(word).getAtom(); atom && element.loop)
      analysis.elements.try_emplace(atom, element);
  }
  Fact fact = values.factOf(word);
  if (readsFreePointer) {
    if (!state.freePointer)
      setFreePointer(word);
    fact.origin = state.open;
  }
  values.define(load, fact);
}

/// Notes the tests of whether the free-memory pointer `next` has overflowed.
static void findOverflowChecks(Analysis &analysis, Value next,
                               const Linear &previous) {
  constexpr unsigned leastLimitBits = 32;
  if (analysis.values.formOf(next).isConstant())
    return;
  for (Operation *user : next.getUsers())
    if (auto less = dyn_cast<evm::LtOp>(user))
      if (const Word *limit = evm::getConstant(less.getLhs());
          limit ? limit->activeBits() >= leastLimitBits
                : less.getLhs() == next &&
                      analysis.values.isDefinedAs(less.getRhs(), previous))
        analysis.overflowChecks.push_back(less);
}

/// Whether `address` is where the latest copy ends.
static bool followsCopy(const Version *version, const Linear &address) {
  const auto *write = dyn_cast_if_present<Write>(version);
  if (const auto *loop = dyn_cast_if_present<Loop>(version))
    write = loop->writes.size() == 1 ? loop->writes[0] : nullptr;
  return write && !write->range.hasConstantSize() &&
         write->range.end == address;
}

void Forwarder::visit(evm::MStoreOp store) {
  Range range = locate(store.getAddress(), wordSize);
  analysis.accesses.writes.emplace_back(store, range);
  if (finishCopy(analysis, store, state))
    return;
  bool isPadding = values.formOf(store.getValue()) == 0 &&
                   followsCopy(state.memory, range.begin);
  Write &word = write(Source::Value, range);
  word.value = store.getValue();
  word.op = store;
  word.isPadding = isPadding;
  if (analysis.heap.exists() && range.begin == freePointerAddress) {
    findOverflowChecks(analysis, store.getValue(), state.open->start);
    setFreePointer(store.getValue());
  }
}

void Forwarder::visit(evm::MStore8Op store) {
  Range range = locate(store.getAddress(), 1);
  analysis.accesses.writes.emplace_back(store, range);
  write(Source::Value, range).value = store.getValue();
}

void Forwarder::visit(evm::CopyOp copy) {
  Range range = locate(copy.getDestination(), copy.getSize());
  Range from = locate(copy.getSource(), copy.getSize());
  analysis.accesses.writes.emplace_back(copy, range);
  const Atom *position = from.begin.getAtom();
  Opcode end = position ? position->recipe.opcode : Opcode::Invalid;
  Source source = Source::Unknown;
  switch (copy.getOpcode()) {
  case Opcode::CallDataCopy:
    source = end == Opcode::CallDataSize ? Source::Zeros : Source::Calldata;
    analysis.calldata.noteCopy(from.begin, values.formOf(copy.getSize()));
    break;
  case Opcode::CodeCopy:
    if (end == Opcode::CodeSize || !analysis.subject.code.empty())
      source = end == Opcode::CodeSize ? Source::Zeros : Source::Code;
    if (source == Source::Code && from.begin.isConstant() &&
        from.begin.offset >= int64_t(analysis.subject.code.size()))
      source = Source::Zeros;
    break;
  case Opcode::ReturnDataCopy:
    source = Source::Answer;
    break;
  case Opcode::MCopy:
    source = Source::Memory;
    analysis.accesses.reads[copy] = from;
    break;
  default:
    break;
  }
  Write &copied = write(source, range);
  copied.from = from;
  copied.op = state.lastCall;
}

void Forwarder::visit(evm::KeccakOp keccak) {
  Range range = locate(keccak.getOffset(), keccak.getSize());
  reader.beginOperation(keccak, state);
  if (Value hash = buildHash(analysis, reader, range, state.memory, keccak))
    values.define(keccak, values.factOf(hash));
  else
    analysis.accesses.reads[keccak] = range;
}

void Forwarder::visit(evm::CallOp call) {
  constexpr int64_t identityPrecompile = 4;
  Range input = locate(call.getInOffset(), call.getInSize());
  Range output = locate(call.getOutOffset(), call.getOutSize());
  if (values.formOf(call.getCallee()) == identityPrecompile &&
      values.formOf(call.getValue()) == 0 && input.begin != input.end &&
      values.formOf(call.getInSize()) == values.formOf(call.getOutSize())) {
    analysis.calls.addCopy(call, input, output);
    values.define(call.getResult(),
                  values.factOf(analysis.builder.constant(1)));
    write(Source::Memory, output).from = input;
    return;
  }
  reader.beginOperation(call, state);
  if (!analysis.calls.recognize(analysis, reader, call, input, output, state))
    analysis.accesses.reads[call] = input;
  write(Source::Answer, output).op = call;
}

void Forwarder::visit(evm::CallHelperOp call) {
  analysis.accesses.reads[call] = analysis.heap.getEverything();
  write(Source::Unknown, analysis.heap.getEverything());
  for (Value result : call.getResults())
    values.defineAtom(result).reach = anyAllocation;
}

void Forwarder::visit(evm::SLoadOp load) {
  Linear slot = values.formOf(load.getAddress());
  values.defineByRecipe(load,
                        {Opcode::SLoad, slot, 0, state.epochs.ofSlot(slot)});
}

void Forwarder::visit(evm::SStoreOp store) {
  markStoredString(analysis, reader, store, state);
}

void Forwarder::visit(evm::QueryOp query) {
  // Before 0.4.22, solc put new arrays past all memory in use.
  if (query.getOpcode() == Opcode::MSize && state.freePointer)
    values.defineAtom(query, state.open->start, 1, state.open);
  if (query.getOpcode() != Opcode::ReturnDataSize)
    return;
  // Before any call, this is how minimal proxies write zero. Afterwards, each
  // read of the size of one answer must give one atom.
  if (state.epochs.returnData == 0)
    values.define(query, values.factOf(analysis.builder.constant(0)));
  else
    values.defineByRecipe(
        query, {Opcode::ReturnDataSize, 0, 0, state.epochs.returnData});
}

bool memory::forwardMemory(Analysis &analysis, Guesses &guesses) {
  return Forwarder(analysis, guesses).run();
}
