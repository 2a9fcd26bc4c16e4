//===- Strings.cpp - Hashes of memory, and the identities of strings ------===//

#include "lib/Memory/Strings.h"

#include "lib/Dialect/EVM/Matchers.h"
#include "lib/EVM/Keccak.h"
#include "lib/Memory/Loops.h"
#include "lib/Memory/Series.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

/// Longer inputs are creation code and the like, whose hash tells nothing.
constexpr int64_t maxHashedBytes = 64 * wordSize;

static Value loadString(Analysis &analysis, evm::SLoadOp header) {
  Value content =
      analysis.create<evm::LoadStringOp>(header, header.getAddress());
  Recipe recipe = analysis.values.formOf(header).getAtom()->recipe;
  recipe.second = 1;
  analysis.values.defineByRecipe(content, recipe);
  return content;
}

namespace {
/// Cuts a range into runs, each either of a constant size or a whole string.
class HashBuilder {
public:
  HashBuilder(Analysis &analysis, Reader &reader, Operation *at)
      : analysis(analysis), values(analysis.values), reader(reader), at(at) {}

  /// With `isCurrent`, `version` is memory as it is at the hash, which can then
  /// be left to hash the runs that are not known.
  bool append(Range range, const Version *version, bool isCurrent = false);
  /// The string, if the range is the ABI encoding of one.
  Value findEncodedString(const Range &range) const;
  Value build();

private:
  enum class Meeting { Passed, Found, Unknown };

  static Meeting meet(const Write &write, Range &run);
  Meeting meet(const Span &span, Range &run, const Write *&found);
  const Write *findRun(Range &run, const Version *version);
  bool appendBytes(const Range &range, const Version *version);
  bool appendCopy(const Range &run, const Write &copy);
  bool appendObject(const Range &run, const Loop &loop);
  bool appendRun(Range &run, const Version *version);
  bool appendUnknown(const Range &run);
  bool appendString(Value identity) {
    parts.push_back(identity);
    sizes.push_back(evm::HashOp::kDynamic);
    return bool(identity);
  }

  Analysis &analysis;
  Values &values;
  Reader &reader;
  Operation *at;
  /// The loop in whose objects the latest run was found to lie, untouched.
  const Loop *owner = nullptr;
  SmallVector<Value, 4> parts;
  SmallVector<int32_t, 4> sizes;
};
} // namespace

/// A write that starts inside `run` ends it there.
HashBuilder::Meeting HashBuilder::meet(const Write &write, Range &run) {
  const Linear &start = write.range.begin;
  if (!mayOverlap(write.range, run))
    return Meeting::Passed;
  if (atMost(start, run.begin))
    return Meeting::Found;
  if (!atMost(run.begin, start) || !atMost(start, run.end))
    return Meeting::Unknown;
  run.end = start;
  return Meeting::Passed;
}

HashBuilder::Meeting HashBuilder::meet(const Span &span, Range &run,
                                       const Write *&found) {
  const auto *loop = dyn_cast<Loop>(&span);
  if (loop && loop->objects && loop->objects == run.allocation) {
    owner = loop;
    return Meeting::Unknown;
  }
  if (loop && !loop->isSealed && !reader.guessUnchanged(*loop, run))
    return Meeting::Unknown;
  for (const Write *write : span.writes) {
    if (!reader.step())
      return Meeting::Unknown;
    if (loop && loop->varies(write->range)) {
      if (loop->mayOverlapInAnyRun(*write, run))
        return Meeting::Unknown;
      continue;
    }
    Meeting meeting = meet(*write, run);
    if (meeting == Meeting::Passed)
      continue;
    if (meeting == Meeting::Unknown || found || !span.isCertain(*write))
      return Meeting::Unknown;
    found = write;
  }
  return found ? Meeting::Found : Meeting::Passed;
}

/// The write that holds the start of `run`, which is cut to what no later write
/// touches. Null if there is none, or once the size of `run` is constant.
const Write *HashBuilder::findRun(Range &run, const Version *version) {
  for (; version && !run.hasConstantSize() && reader.step();
       version = version->previous) {
    const auto *write = dyn_cast<Write>(version);
    if (write && Reader::isLeftToSummary(*write, run))
      continue;
    Meeting meeting =
        write ? meet(*write, run) : meet(cast<Span>(*version), run, write);
    if (meeting != Meeting::Passed)
      return meeting == Meeting::Found ? write : nullptr;
  }
  return nullptr;
}

bool HashBuilder::appendBytes(const Range &range, const Version *version) {
  if (range.getConstantSize() <= 0 || range.getConstantSize() > maxHashedBytes)
    return false;
  Pieces pieces = reader.read(range, version, at);
  if (!areKnown(pieces))
    return false;
  for (const Piece &piece : pieces) {
    parts.push_back(reader.splicer.join(piece, at));
    sizes.push_back(int32_t(piece.size));
  }
  return true;
}

bool HashBuilder::appendCopy(const Range &run, const Write &copy) {
  Linear size = values.subtract(run.end, run.begin);
  Range from = copy.from;
  from.begin =
      values.add(from.begin, values.subtract(run.begin, copy.range.begin));
  from.end = values.add(from.begin, size);
  Value identity;
  if (copy.source == Write::Source::Memory)
    return append(from, copy.previous);
  if (copy.source == Write::Source::Calldata)
    identity = analysis.calldata.getContent(from.begin, size, at);
  if (copy.source == Write::Source::StoredString &&
      run.begin == copy.range.begin && run.end == copy.range.end &&
      values.isAvailable(copy.value, at))
    identity = loadString(analysis, copy.value.getDefiningOp<evm::SLoadOp>());
  return appendString(identity);
}

bool HashBuilder::appendObject(const Range &run, const Loop &loop) {
  std::optional<RangeInRun> inside = findInRun(analysis, loop, run);
  HashBuilder inner(analysis, reader, inside ? inside->end : nullptr);
  return inside && inner.append(inside->range, inside->memory) &&
         appendString(reader.build({&loop, inside->run, inner.build()}, at));
}

/// Cuts `run` to its first part, as far as that can be told, and appends it.
bool HashBuilder::appendRun(Range &run, const Version *version) {
  owner = nullptr;
  const Write *write = findRun(run, version);
  if (owner)
    return appendObject(run, *owner);
  if (write && !run.hasConstantSize()) {
    if (atMost(run.begin, write->range.end) &&
        atMost(write->range.end, run.end))
      run.end = write->range.end;
    else if (write->source == Write::Source::Value)
      run.end = run.begin + (run.end.offset - run.begin.offset);
    else if (!reader.covers(*write, run, at))
      return false;
  }
  return run.hasConstantSize() ? appendBytes(run, version)
                               : write && appendCopy(run, *write);
}

bool HashBuilder::appendUnknown(const Range &run) {
  Linear size = values.subtract(run.end, run.begin);
  if (!values.isAvailable(run.begin, at) || !values.isAvailable(size, at) ||
      !atMost(run.begin, run.end) || size == 0)
    return false;
  Value hash = analysis.create<evm::KeccakOp>(
      at, values.materialize(run.begin, at), values.materialize(size, at));
  analysis.accesses.reads[hash.getDefiningOp()] = run;
  return appendString(hash);
}

bool HashBuilder::append(Range range, const Version *version, bool isCurrent) {
  while (range.begin != range.end) {
    Range run = range;
    size_t numKnown = parts.size();
    if (!appendRun(run, version)) {
      parts.truncate(numKnown);
      sizes.truncate(numKnown);
      if (!isCurrent || !appendUnknown(run))
        return false;
    }
    range.begin = run.end;
  }
  return true;
}

Value HashBuilder::findEncodedString(const Range &range) const {
  if (parts.size() < 2 || sizes[0] != wordSize || sizes[1] != wordSize ||
      values.formOf(parts[0]) != wordSize)
    return nullptr;
  Linear length = values.formOf(parts[1]);
  Linear padding =
      values.subtract(values.subtract(range.end, range.begin), length) -
      2 * wordSize;
  if (length == 0 && padding == 0)
    return analysis.builder.constant(keccak(StringRef()));
  const Atom *rest = padding.getAtom();
  bool isPadded = rest && rest->recipe.opcode == Opcode::Mod &&
                  rest->recipe.first.terms == length.terms;
  return isPadded && parts.size() == 4 && sizes[2] == evm::HashOp::kDynamic
             ? parts[2]
             : Value();
}

Value HashBuilder::build() {
  if (parts.empty())
    return analysis.builder.constant(keccak(StringRef()));
  if (parts.size() == 1 && sizes[0] == evm::HashOp::kDynamic)
    return parts[0];
  Value hash = analysis.create<evm::HashOp>(at, parts, sizes);
  // Equal slots have to be equal atoms, or equal loads from them would not be.
  if (parts.size() <= 2 && sizes.front() == wordSize &&
      sizes.back() == wordSize)
    values.defineByRecipe(hash,
                          {Opcode::Keccak256, values.formOf(parts.front()),
                           values.formOf(parts.back()), int64_t(parts.size())});
  return hash;
}

Value memory::buildHash(Analysis &analysis, Reader &reader, const Range &range,
                        const Version *version, Operation *at) {
  HashBuilder builder(analysis, reader, at);
  if (!builder.append(range, version, /*isCurrent=*/true))
    return nullptr;
  Value hash = builder.build();
  if (Value identity = builder.findEncodedString(range))
    analysis.encodedStrings[analysis.values.resolve(hash)] = identity;
  return hash;
}

void memory::compareEncodedStrings(Analysis &analysis) {
  for (auto [hash, identity] : analysis.encodedStrings)
    for (Operation *user : llvm::to_vector(hash.getUsers()))
      if (auto equal = dyn_cast<evm::EqOp>(user);
          equal && equal.getLhs() == hash)
        if (Value other = analysis.encodedStrings.lookup(equal.getRhs()))
          equal->setOperands({identity, other});
}

/// Whether the code asks if a string of `length` fits in its header.
static bool isTestedForShortness(Value length) {
  return llvm::any_of(length.getUsers(), [&](Operation *user) {
    auto less = dyn_cast<evm::LtOp>(user);
    if (!less)
      return false;
    const Word *low = evm::getConstant(less.getLhs());
    const Word *high = evm::getConstant(less.getRhs());
    return (low && *low == wordSize - 1) || (high && *high == wordSize);
  });
}

/// The length in a header: 2 * n + 1 for a long string, or the bytes of a short
/// one above 2 * n.
static Value getLengthInHeader(Value header) {
  Operation *op = header.getDefiningOp();
  if (!isa_and_present<evm::AddOp, evm::OrOp>(op))
    return nullptr;
  const Word *flag = evm::getConstant(op->getOperand(1));
  if (isa<evm::AddOp>(op) && (!flag || *flag != 1))
    return nullptr;
  for (Value operand : op->getOperands())
    if (Value length = evm::getHalf(operand);
        length && isTestedForShortness(length))
      return length;
  return nullptr;
}

static Value getContent(Analysis &analysis, Reader &reader, Value length,
                        const State &state, Operation *at) {
  Values &values = analysis.values;
  Linear size = values.formOf(length);
  if (auto load = length.getDefiningOp<evm::CallDataLoadOp>())
    return analysis.calldata.getContent(
        values.formOf(load.getOffset()) + wordSize, size, at);
  auto load = length.getDefiningOp<evm::MLoadOp>();
  if (!load) {
    evm::SLoadOp header = findStringHeader(values, size);
    return header && values.isAvailable(header, at)
               ? loadString(analysis, header)
               : Value();
  }
  Fact data = values.factOf(load.getAddress());
  data.form = data.form + wordSize;
  Range range = analysis.heap.locate(data, size, state.open);
  if (Value identity = buildHash(analysis, reader, range, state.memory, at))
    return identity;
  analysis.builder.moveTo(at);
  Value hash = analysis.create<evm::KeccakOp>(
      at, analysis.builder.add(load.getAddress(), wordSize), length);
  analysis.accesses.reads[hash.getDefiningOp()] = range;
  return hash;
}

void memory::markStoredString(Analysis &analysis, Reader &reader,
                              evm::SStoreOp store, const State &state) {
  Value length = getLengthInHeader(store.getValue());
  if (!length)
    return;
  reader.beginOperation(store, state);
  if (Value content = getContent(analysis, reader, length, state, store))
    analysis.assignments.push_back({store, length, content});
}
