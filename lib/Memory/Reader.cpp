//===- Reader.cpp - Finds what a range of memory holds --------------------===//

#include "lib/Memory/Reader.h"

#include "lib/Memory/Joins.h"
#include "lib/Memory/Series.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

/// These keep the work linear in the number of reads.
constexpr int stepsPerOperation = 8192;
constexpr unsigned maxDepth = 128;

static Piece getUnknown(const Range &range) {
  return {Value(), 0, range.getConstantSize()};
}

void Reader::beginOperation(Operation *op, const State &state) {
  current = op;
  epochs = state.epochs;
  element = {};
  fuel = stepsPerOperation;
}

Pieces Reader::read(const Range &range, const Version *version, Operation *at) {
  Pieces pieces;
  walk(range, version, at, pieces);
  return pieces;
}

Value Reader::readNumber(const Range &range, const Version *version,
                         Operation *at) {
  Pieces pieces = read(range, version, at);
  return areKnown(pieces) ? splicer.join(pieces, at) : Value();
}

bool Reader::isLeftToSummary(const Write &write, const Range &range) {
  return write.loop && !write.isSummary && !write.loop->varies(range);
}

/// Whether a word in `range` may hold bytes of `write`.
static bool mayBeSeen(const Write &write, const Range &range) {
  return mayOverlap(write.range, range) &&
         !(write.isPadding && write.range.begin.terms != range.begin.terms);
}

void Reader::walk(const Range &range, const Version *version, Operation *at,
                  Pieces &out) {
  if (range.getConstantSize() <= 0)
    return;
  llvm::SaveAndRestore nested(depth, depth + 1);
  for (; version; version = version->previous) {
    if (!step() || depth > maxDepth)
      return out.push_back(getUnknown(range));
    if (const auto *span = dyn_cast<Span>(version)) {
      if (readSpan(range, *span, at, out))
        return;
    } else if (const auto &write = cast<Write>(*version);
               mayBeSeen(write, range) && !isLeftToSummary(write, range)) {
      return readWrite(range, write, write.previous, at, out);
    }
  }
  // Fresh memory is zero, but the heap may hold remains of earlier allocations.
  if (range.oldest > 0)
    return out.push_back(getUnknown(range));
  Write zeros;
  zeros.source = Write::Source::Zeros;
  zeros.range = range;
  readSource(range, zeros, at, out);
}

//===----------------------------------------------------------------------===//
// One write
//===----------------------------------------------------------------------===//

bool Reader::covers(const Write &write, const Range &range, Operation *at) {
  if (atMost(range.end, write.range.end))
    return true;
  // Reads stay inside their object, so it is enough to fill the whole of it.
  const Range &written = write.range;
  if (!range.allocation || range.allocation != written.allocation ||
      write.source == Write::Source::Value)
    return false;
  if (!write.isSummary && written.begin == written.allocation->start)
    return true;
  Value length = readNumber(written.slice(written.begin - wordSize, wordSize),
                            write.previous, at);
  return length &&
         llvm::any_of(std::array{int64_t(1), wordSize}, [&](auto size) {
           return values.add(written.begin, values.formOf(length), size) ==
                  written.end;
         });
}

void Reader::readWrite(const Range &range, const Write &write,
                       const Version *before, Operation *at, Pieces &out) {
  const Range &written = write.range;
  Range inside = range;
  if (range.begin.terms == written.begin.terms) {
    inside.begin.offset = std::max(range.begin.offset, written.begin.offset);
    if (written.hasConstantSize())
      inside.end.offset = std::min(range.end.offset, written.end.offset);
  }
  if (!atMost(written.begin, inside.begin) || !covers(write, inside, at))
    return out.push_back(getUnknown(range));
  walk(range.slice(range.begin, inside.begin.offset - range.begin.offset),
       before, at, out);
  readSource(inside, write, at, out);
  walk(range.slice(inside.end, range.end.offset - inside.end.offset), before,
       at, out);
}

Value Reader::build(const Element &found, Operation *at) {
  element = found;
  return isObject(analysis, found) ? Value()
                                   : buildElement(analysis, found, epochs, at);
}

/// The word that `write` put at `offset` from its start, or null.
Value Reader::getSourceWord(const Write &write, const Linear &offset,
                            Operation *at) {
  Linear from = values.add(write.from.begin, offset);
  switch (write.source) {
  case Write::Source::Zeros:
    return analysis.builder.constant(0);
  case Write::Source::Calldata:
    return values.isAvailable(from, at) ? analysis.calldata.load(from, at)
                                        : Value();
  case Write::Source::Code: {
    if (!from.isConstant() || from.offset < 0)
      return nullptr;
    std::array<uint8_t, wordSize> bytes = {};
    llvm::copy(analysis.subject.code.take_front(from.offset + wordSize)
                   .drop_front(std::min<size_t>(from.offset,
                                                analysis.subject.code.size())),
               bytes.begin());
    return analysis.builder.constant(Word::fromBytes(bytes));
  }
  case Write::Source::Answer:
    if (!from.isConstant() || !from.isMultipleOf(wordSize))
      return nullptr;
    return analysis.calls.getAnswer(analysis, write.op, from.offset / wordSize);
  case Write::Source::Series:
    if (!offset.isMultipleOf(wordSize))
      return nullptr;
    return build({write.loop, values.divide(offset, wordSize), write.value},
                 at);
  default:
    return nullptr;
  }
}

void Reader::readSource(const Range &range, const Write &write, Operation *at,
                        Pieces &out) {
  Linear offset = values.subtract(range.begin, write.range.begin);
  int64_t size = range.getConstantSize();
  if (write.source == Write::Source::Value) {
    int64_t skip = wordSize - write.range.getConstantSize() + offset.offset;
    return splicer.append(out, {write.value, skip, size});
  }
  if (write.source == Write::Source::Memory)
    return walk(write.from.slice(values.add(write.from.begin, offset), size),
                write.previous, at, out);
  for (int64_t done = 0; done < size; done += wordSize) {
    Value word = getSourceWord(write, offset + done, at);
    splicer.append(out, {word, 0, std::min(wordSize, size - done)});
  }
}

//===----------------------------------------------------------------------===//
// Several paths
//===----------------------------------------------------------------------===//

/// Whether `atom` comes from an argument of the block where `join` is.
static bool isMergedAt(const Atom &atom, const Join &join) {
  auto argument = dyn_cast_if_present<BlockArgument>(atom.value);
  return argument && argument.getOwner() == join.block;
}

bool Reader::guessUnchanged(const Loop &loop, const Range &range) {
  if (!guesses.allowed || guesses.failed.contains({loop.block, current}) ||
      (range.begin.isConstant() &&
       llvm::is_contained(loop.constantStores, range.begin.offset)))
    return false;
  made.push_back({&loop, range, current});
  return true;
}

/// Returns false if the read has to go on before `span`.
bool Reader::readSpan(const Range &range, const Span &span, Operation *at,
                      Pieces &out) {
  const auto *loop = dyn_cast<Loop>(&span);
  const auto *join = dyn_cast<Join>(&span);
  if (loop && loop->objects && loop->objects == range.allocation) {
    readObject(range, *loop, at, out);
    return true;
  }
  SmallVector<const Write *, 4> seen;
  fuel -= int(span.writes.size());
  for (const Write *write : span.writes)
    if (loop ? loop->mayOverlapInAnyRun(*write, range)
             : mayBeSeen(*write, range))
      seen.push_back(write);

  bool differs = loop ? !loop->isSealed && !guessUnchanged(*loop, range)
                      : join->mergesArguments &&
                            llvm::any_of(range.begin.terms, [&](Term term) {
                              return isMergedAt(*term.atom, *join);
                            });
  if (!differs && seen.empty())
    return false;
  if (!differs && seen.size() == 1 && span.isCertain(*seen[0]) &&
      mayOverlap(seen[0]->range, range))
    readWrite(range, *seen[0], span.previous, at, out);
  else
    readMerged(range, span, out);
  return true;
}

/// Reads the object as the run that made it left it.
void Reader::readObject(const Range &range, const Loop &loop, Operation *at,
                        Pieces &out) {
  std::optional<RangeInRun> inside = findInRun(analysis, loop, range);
  for (int64_t done = 0; done < range.getConstantSize(); done += wordSize) {
    Value word = inside ? readNumber(inside->range.slice(
                                         inside->range.begin + done, wordSize),
                                     inside->memory, inside->end)
                        : Value();
    element = {};
    splicer.append(out,
                   {word ? build({&loop, inside->run, word}, at) : Value(), 0,
                    std::min(wordSize, range.getConstantSize() - done)});
  }
}

void Reader::readMerged(const Range &range, const Span &span, Pieces &out) {
  for (int64_t done = 0; done < range.getConstantSize(); done += wordSize) {
    int64_t size = std::min(wordSize, range.getConstantSize() - done);
    Range part = range.slice(range.begin + done, size);
    ArrayRef<Merged> earlier = merged[&span];
    const Merged *known = llvm::find_if(earlier, [&](const Merged &entry) {
      return entry.address == part.begin && entry.size == size;
    });
    Value value;
    if (known != earlier.end()) {
      value = known->value;
    } else {
      value = isa<Loop>(span) ? carry(part, cast<Loop>(span))
                              : mergeAtJoin(part, cast<Join>(span));
      merged[&span].push_back({part.begin, size, value});
    }
    splicer.append(out, Piece::low(value, size));
  }
  element = {};
}

/// `range` in terms of the values that `edge` passes.
Range Reader::translate(const Range &range, const Join &join,
                        const Edge &edge) {
  Fact pointer{range.begin, Value(), range.allocation};
  for (const Term &term : range.begin.terms) {
    if (!join.mergesArguments || !isMergedAt(*term.atom, join))
      continue;
    Fact passed =
        values.factOf(edge.getOperand(cast<BlockArgument>(term.atom->value)));
    pointer.form = values.substitute(
        pointer.form, term.atom, values.subtract(passed.form, term.atom->base));
    // Nothing reads the elements of the empty array, so any will do.
    if (term.atom->reach && passed.form == emptyArrayAddress)
      pointer.form = emptyArrayAddress;
    pointer.origin = pointer.origin ? pointer.origin : passed.origin;
  }
  if (pointer.form == range.begin)
    return range;
  return analysis.heap.locate(pointer, range.getConstantSize(),
                              analysis.history.exits.at(edge.from).open);
}

Value Reader::readOnEdge(const Range &range, const Edge &edge) {
  return readNumber(range, analysis.history.exits.at(edge.from).memory,
                    &edge.from->back());
}

Value Reader::mergeAtJoin(const Range &range, const Join &join) {
  SmallVector<Value, 4> incoming;
  for (const Edge &edge : join.edges) {
    incoming.push_back(readOnEdge(translate(range, join, edge), edge));
    if (!incoming.back())
      return nullptr;
  }
  return mergeValues(analysis, join.block, join.edges, incoming);
}

/// Makes the word in `range` an argument of the loop's header.
Value Reader::carry(const Range &range, const Loop &loop) {
  if (range.getConstantSize() != wordSize || loop.varies(range) ||
      !values.isAvailable(range.begin, &loop.block->front()))
    return nullptr;
  SmallVector<Value, 2> incoming;
  for (const Edge &edge : loop.edges) {
    incoming.push_back(readOnEdge(range, edge));
    if (!incoming.back())
      return nullptr;
  }
  BlockArgument argument =
      addArgument(analysis, loop.block, loop.edges, incoming);
  values.defineAtom(argument).reach = anyAllocation;
  carried.push_back({&loop, range, argument});
  return argument;
}

bool Reader::finish() {
  // Completing one value may call for others, so they share a budget.
  fuel = stepsPerOperation * int(std::min<size_t>(carried.size(), 1024));
  while (!carried.empty()) {
    auto [loop, range, argument] = carried.back();
    carried.pop_back();
    for (const Edge &edge : loop->backEdges) {
      epochs = analysis.history.exits.at(edge.from).epochs;
      Value next = readOnEdge(range, edge);
      if (!next)
        next = analysis.keepLoad(range, &edge.from->back());
      edge.getOperands()[argument.getArgNumber()].set(next);
    }
  }
  bool held = true;
  for (const Guess &guess : made)
    if (llvm::any_of(guess.loop->writes, [&](const Write *write) {
          return guess.loop->mayOverlapInAnyRun(*write, guess.range);
        })) {
      guesses.failed.insert({guess.loop->block, guess.op});
      held = false;
    }
  return held;
}
