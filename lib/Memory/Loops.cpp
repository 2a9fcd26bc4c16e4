//===- Loops.cpp - Counters of loops, and loops that copy -----------------===//

#include "lib/Memory/Loops.h"

#include "lib/Memory/Joins.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

//===----------------------------------------------------------------------===//
// Entering
//===----------------------------------------------------------------------===//

namespace {
/// How a run of a loop changes an argument of its header.
enum class Change { Grows, Moves, Replaced };

class ChangeFinder {
public:
  ChangeFinder(BlockArgument argument, const Loop &loop)
      : argument(argument), loop(loop) {}

  Change find(Value value) {
    if (value == argument)
      return Change::Grows;
    if (!loop.blocks->contains(value.getParentBlock()) || seen.size() > maxSeen)
      return Change::Replaced;
    // A cycle through an inner loop adds nothing to what its entry shows.
    if (auto [known, isNew] = seen.try_emplace(value, Change::Grows); !isNew)
      return known->second;
    Change change = compute(value);
    return seen[value] = change;
  }

private:
  static constexpr unsigned maxSeen = 256;

  Change compute(Value value) {
    if (auto merged = dyn_cast<BlockArgument>(value)) {
      if (merged.getOwner() == loop.block)
        return Change::Replaced;
      Change worst = Change::Grows;
      for (const Edge &edge : getEdgesInto(merged.getOwner()))
        worst = std::max(worst, find(edge.getOperand(merged)));
      return worst;
    }
    if (auto sub = value.getDefiningOp<evm::SubOp>())
      return std::max(find(sub.getLhs()), Change::Moves);
    auto add = value.getDefiningOp<evm::AddOp>();
    if (!add)
      return Change::Replaced;
    if (const Word *amount = evm::getConstant(add.getRhs()))
      return std::max(find(add.getLhs()),
                      amount->isNegative() ? Change::Moves : Change::Grows);
    return std::min(find(add.getLhs()), find(add.getRhs()));
  }

  BlockArgument argument;
  const Loop &loop;
  llvm::SmallDenseMap<Value, Change> seen;
};
} // namespace

/// The constant that each run adds to `argument`.
static std::optional<int64_t> getStep(Values &values, BlockArgument argument,
                                      const Loop &loop) {
  Value next = loop.backEdges[0].getOperand(argument);
  for (const Edge &edge : loop.backEdges)
    if (edge.getOperand(argument) != next)
      return std::nullopt;
  if (next == argument)
    return 0;
  auto add = next.getDefiningOp<evm::AddOp>();
  if (!add || add.getLhs() != argument || !evm::getConstant(add.getRhs()))
    return std::nullopt;
  Linear step = values.formOf(add.getRhs());
  return step.isConstant() ? std::optional(step.offset) : std::nullopt;
}

/// What `argument` is on entry, unless that depends on the edge.
static std::optional<Fact> getInitial(Values &values, BlockArgument argument,
                                      const Loop &loop) {
  Fact first = values.factOf(loop.edges[0].getOperand(argument));
  for (const Edge &edge : loop.edges)
    if (values.resolve(edge.getOperand(argument)) != first.canonical)
      return std::nullopt;
  return first;
}

static void defineArgument(Analysis &analysis, BlockArgument argument,
                           Loop &loop, const Allocation *open) {
  Values &values = analysis.values;
  std::optional<Fact> initial = getInitial(values, argument, loop);
  std::optional<int64_t> step = getStep(values, argument, loop);
  if (initial && step == 0)
    return values.define(argument, *initial);
  if (initial && step > 0) {
    if (loop.counter)
      return values.define(
          argument, {values.add(initial->form, loop.counter->form(), *step),
                     argument, initial->origin});
    loop.counter =
        &values.defineAtom(argument, initial->form, *step, initial->origin);
    return;
  }
  Change change = initial ? Change::Grows : Change::Replaced;
  ChangeFinder finder(argument, loop);
  for (const Edge &edge : loop.backEdges)
    change = std::max(change, finder.find(edge.getOperand(argument)));
  if (change == Change::Grows) {
    values.defineAtom(argument, initial->form, 1, initial->origin);
    return;
  }
  const Allocation *home = nullptr;
  if (change == Change::Moves)
    home = analysis.heap.locate(*initial, 1, open).allocation;
  values.defineAtom(argument, 0, 1, home).reach = anyAllocation;
}

/// Notes the constant addresses that the body stores to, and forgets what else
/// it may change.
static void scanBody(Analysis &analysis, Loop &loop, State &state) {
  for (Block *block : loop.blocks->blocks()) {
    for (Operation &op : *block) {
      if (auto store = dyn_cast<evm::MStoreOp>(op)) {
        if (const Word *address = evm::getConstant(store.getAddress()))
          loop.constantStores.push_back(int64_t(address->low64()));
      } else if (mayChangeStorage(&op)) {
        analysis.history.advance(state.epochs, &op);
        state.lastCall = nullptr;
        if (isa<evm::CallHelperOp>(op))
          loop.constantStores.push_back(freePointerAddress);
      }
    }
  }
}

Loop &memory::enterLoop(Analysis &analysis, Block *header, ArrayRef<Edge> edges,
                        State &state) {
  unsigned numArguments = header->getNumArguments();
  state = mergeStates(analysis, header, edges);
  Loop &loop = analysis.history.addLoop(state.memory, header);
  state.memory = &loop;
  loop.blocks = analysis.flow.getLoop(header);
  loop.edges.assign(edges.begin(), edges.end());
  for (const Edge &edge : getEdgesInto(header))
    if (analysis.flow.isBackEdge(edge))
      loop.backEdges.push_back(edge);

  // The argument with a step of 1, if there is one, makes the plainest index.
  SmallVector<BlockArgument> arguments(
      header->getArguments().take_front(numArguments));
  llvm::partition(arguments, [&](BlockArgument argument) {
    return getStep(analysis.values, argument, loop) == 1;
  });
  for (BlockArgument argument : arguments)
    defineArgument(analysis, argument, loop, state.open);

  scanBody(analysis, loop, state);
  if (!state.freePointer ||
      !llvm::is_contained(loop.constantStores, freePointerAddress))
    return loop;
  auto initial = llvm::map_to_vector(edges, [&](const Edge &edge) {
    return analysis.history.exits.at(edge.from).freePointer;
  });
  loop.objects = analysis.heap.reserve();
  loop.freePointer = addArgument(analysis, header, edges, initial);
  analysis.values.defineAtom(loop.freePointer,
                             analysis.values.formOf(state.freePointer));
  state.freePointer = loop.freePointer;
  state.open = analysis.heap.advance(state.open,
                                     analysis.values.formOf(loop.freePointer));
  return loop;
}

//===----------------------------------------------------------------------===//
// Sealing
//===----------------------------------------------------------------------===//

namespace {
/// The one way out of a loop that does not revert: it goes on while `lhs` is,
/// or is not, less than `rhs`.
struct Exit {
  Block *block;
  Value lhs, rhs;
  bool staysIfLess;
};
} // namespace

static std::optional<Exit> findExit(Values &values, const Loop &loop) {
  SmallVector<CFGLoop::Edge> exits;
  loop.blocks->getExitEdges(exits);
  llvm::erase_if(exits, [](const CFGLoop::Edge &edge) {
    return evm::isRevertBlock(edge.second);
  });
  if (exits.size() != 1)
    return std::nullopt;
  auto branch = cast<evm::CondBranchOp>(exits[0].first->back());
  auto [tested, negated] = values.stripNegations(branch.getCondition());
  auto less = tested.getDefiningOp<evm::LtOp>();
  if (!less)
    return std::nullopt;
  return Exit{exits[0].first, less.getLhs(), less.getRhs(),
              (branch.getTrueDest() == exits[0].second) == negated};
}

/// The number of bytes that a store of a word in each run covers.
static std::optional<Linear> getBytesCovered(Analysis &analysis,
                                             const Loop &loop, const Exit &exit,
                                             Block *storeBlock) {
  Values &values = analysis.values;
  if (!exit.staysIfLess) {
    // for (; n >= 32; n -= 32)
    auto left = dyn_cast<BlockArgument>(exit.lhs);
    if (!left || left.getOwner() != loop.block ||
        getStep(values, left, loop) != -wordSize ||
        values.formOf(exit.rhs) != wordSize)
      return std::nullopt;
    std::optional<Fact> initial = getInitial(values, left, loop);
    return initial ? std::optional(initial->form) : std::nullopt;
  }
  Linear index = values.formOf(exit.lhs);
  int64_t step = index.factorOf(loop.counter);
  Linear distance = values.subtract(values.formOf(exit.rhs),
                                    values.substitute(index, loop.counter, 0));
  if (step <= 0 || loop.varies(distance) || distance.hasNegativeFactor() ||
      (step != wordSize && !distance.isMultipleOf(step)))
    return std::nullopt;
  if (step != wordSize)
    distance = values.scale(values.divide(distance, step), wordSize);
  bool storesFirst = analysis.flow.dominance.dominates(storeBlock, exit.block);
  Linear bytes = distance + wordSize * storesFirst;
  // The last word of a string runs over its end, into bytes that nothing reads.
  return bytes.isConstant() && bytes.offset < 0 ? Linear() : bytes;
}

evm::SLoadOp memory::findStringHeader(Values &values, const Linear &length) {
  const Atom *atom = length.getAtom();
  if (!atom || atom->recipe.opcode == Opcode::SLoad)
    return nullptr;
  constexpr unsigned maxDecodingValues = 24;
  llvm::SmallSetVector<Value, 16> cone;
  cone.insert(atom->value);
  evm::SLoadOp header;
  bool halves = false;
  for (unsigned i = 0; i < cone.size(); ++i) {
    Value value = cone[i];
    if (i == maxDecodingValues)
      return nullptr;
    if (auto merged = dyn_cast<BlockArgument>(value)) {
      for (const Edge &edge : getEdgesInto(merged.getOwner()))
        cone.insert(values.resolve(edge.getOperand(merged)));
    } else if (auto op = value.getDefiningOp<evm::ArithmeticOp>()) {
      halves |= isa<evm::ShrOp>(*op) && values.formOf(op->getOperand(0)) == 1;
      for (Value operand : op->getOperands())
        cone.insert(values.resolve(operand));
    } else if (!evm::getConstant(value)) {
      if (header || !(header = value.getDefiningOp<evm::SLoadOp>()))
        return nullptr;
    }
  }
  return halves ? header : nullptr;
}

/// Says where the words of `summary`, each some run's `value`, come from.
static void findSource(Analysis &analysis, const Loop &loop, Write &summary) {
  Values &values = analysis.values;
  const Range &range = summary.range;
  Linear size = values.subtract(range.end, range.begin);
  if (summary.value.getDefiningOp<evm::SLoadOp>())
    if (evm::SLoadOp header = findStringHeader(values, size)) {
      summary.source = Write::Source::StoredString;
      summary.value = header;
      return;
    }
  auto load = summary.value.getDefiningOp<evm::MLoadOp>();
  if (!load || !loop.blocks->contains(load->getBlock()))
    return;
  Fact from = values.factOf(load.getAddress());
  if (from.form.factorOf(loop.counter) != wordSize)
    return;
  from.form = values.substitute(from.form, loop.counter, 0);
  summary.from = analysis.heap.locate(
      from, size, analysis.history.exits.at(load->getBlock()).open);
  if (loop.writes.size() == 1 && !loop.varies(from.form) &&
      !mayOverlap(summary.from, range))
    summary.source = Write::Source::Memory;
}

/// One write for all runs of `store`, or null.
static Write *summarize(Analysis &analysis, Loop &loop, const Exit &exit,
                        const Write &store) {
  Values &values = analysis.values;
  if (!isa_and_present<evm::MStoreOp>(store.op) || store.isSummary ||
      store.range.begin.factorOf(loop.counter) != wordSize)
    return nullptr;
  Block *block = store.op->getBlock();
  auto isInEachRun = [&](Block *part) {
    return analysis.flow.getLoop(part) == loop.blocks &&
           llvm::all_of(loop.backEdges, [&](const Edge &edge) {
             return analysis.flow.dominance.dominates(part, edge.from);
           });
  };
  Linear begin = values.substitute(store.range.begin, loop.counter, 0);
  if (loop.varies(begin) || !isInEachRun(block) || !isInEachRun(exit.block))
    return nullptr;
  std::optional<Linear> size = getBytesCovered(analysis, loop, exit, block);
  if (!size)
    return nullptr;
  Range range = store.range;
  range.begin = begin;
  range.end = values.add(begin, *size);
  Write &summary =
      analysis.history.addWrite(loop.previous, Write::Source::Series, range);
  summary.value = store.value;
  summary.op = store.op;
  summary.loop = &loop;
  summary.isSummary = true;
  findSource(analysis, loop, summary);
  if (!exit.staysIfLess) {
    if (summary.source == Write::Source::Memory)
      loop.unfinishedCopy = &summary;
    summary.source = Write::Source::Unknown;
  }
  return &summary;
}

void memory::sealLoop(Analysis &analysis, Loop &loop) {
  History &history = analysis.history;
  llvm::erase_if(loop.backEdges, [&](const Edge &edge) {
    return !history.exits.contains(edge.from);
  });
  history.collectWrites(loop, loop.backEdges, &loop);
  loop.isSealed = true;
  if (loop.backEdges.empty())
    return;
  if (loop.freePointer)
    for (const Edge &edge : loop.backEdges) {
      Value pointer = history.exits.at(edge.from).freePointer;
      if (!pointer)
        pointer = analysis.keepLoad(
            analysis.heap.getEverything().slice(freePointerAddress, wordSize),
            &edge.from->back());
      edge.getOperands()[loop.freePointer.getArgNumber()].set(pointer);
    }

  std::optional<Exit> exit = findExit(analysis.values, loop);
  if (!exit || !loop.counter)
    return;
  for (const Write *&write : loop.writes)
    if (Write *summary = summarize(analysis, loop, *exit, *write))
      std::exchange(write, summary)->loop = &loop;
  // With the test in the header, no pointer of the last run outlives it.
  loop.keepsObjects = loop.objects && exit->block == loop.block &&
                      loop.backEdges.size() == 1 &&
                      llvm::all_of(loop.writes, [&](const Write *write) {
                        const Range &range = write->range;
                        return range.newest < loop.objects->id ||
                               range.oldest > loop.objects->id;
                      });
}

bool memory::finishCopy(Analysis &analysis, evm::MStoreOp store,
                        const State &state) {
  Values &values = analysis.values;
  Linear address = values.formOf(store.getAddress());
  Operation *merge = store.getValue().getDefiningOp();
  // Clears the bytes after the string's end.
  if (isa_and_present<evm::AndOp>(merge) && !address.isConstant() &&
      isTruncatedLength(*address.terms.back().atom))
    return llvm::any_of(merge->getOperands(), [&](Value operand) {
      auto load = operand.getDefiningOp<evm::MLoadOp>();
      return load && values.formOf(load.getAddress()) == address;
    });

  // Takes the bytes that are left from the source, and keeps those after them.
  const auto *loop = dyn_cast_if_present<Loop>(state.memory);
  Write *copy = loop ? loop->unfinishedCopy : nullptr;
  if (!copy || !isa_and_present<evm::OrOp>(merge) ||
      address != values.add(copy->range.begin, loop->counter->form(), wordSize))
    return false;
  copy->source = Write::Source::Memory;
  return true;
}
