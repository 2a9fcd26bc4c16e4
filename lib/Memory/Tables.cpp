//===- Tables.cpp - Small arrays that are read at a computed index --------===//

#include "lib/Memory/Tables.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

/// Enough for a roulette wheel.
constexpr int64_t maxEntries = 40;

Value memory::readTable(Analysis &analysis, Reader &reader, const Range &range,
                        const Version *version, Operation *at) {
  Values &values = analysis.values;
  const Allocation *table = range.allocation;
  if (!table || table->size <= 0 || table->size > maxEntries * wordSize)
    return nullptr;
  Linear offset = values.subtract(range.begin, table->start);
  if (offset.isConstant() || offset.hasNegativeFactor() || offset.offset < 0 ||
      !offset.isMultipleOf(wordSize) || !values.isAvailable(offset, at))
    return nullptr;
  SmallVector<Value> entries;
  for (int64_t next = offset.offset; next + wordSize <= table->size;
       next += wordSize)
    if (!entries.emplace_back(reader.readNumber(
            range.slice(table->start + next, wordSize), version, at)))
      return nullptr;
  Value index =
      values.materialize(values.divide({offset.terms, 0}, wordSize), at);
  evm::FoldingBuilder &builder = analysis.builder;
  Value word = builder.constant(0);
  for (auto [i, entry] : llvm::enumerate(entries)) {
    Value isChosen = builder.build(Opcode::Eq, {index, builder.constant(i)});
    word = builder.build(Opcode::Add,
                         {word, builder.build(Opcode::Mul, {isChosen, entry})});
  }
  return word;
}
