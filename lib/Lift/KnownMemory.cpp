//===- KnownMemory.cpp - The bytes of memory that steer control -----------===//

#include "lib/Lift/KnownMemory.h"

using namespace vetsc;
using namespace vetsc::lift;

/// Every block of every context keeps a copy of the cells.
static constexpr unsigned maxCells = 16;

static std::optional<uint32_t> getOffset(const Term *term) {
  constexpr uint32_t limit = 1 << 30;
  if (!term || !term->isConstant() || term->bits >= limit)
    return std::nullopt;
  return term->bits.low64();
}

/// The part of `cell` from `begin` to `end`.
static KnownMemory::Cell slice(TermGraph &graph, const KnownMemory::Cell &cell,
                               uint32_t begin, uint32_t end) {
  Term *shifted = graph.shift(Opcode::Shr, 8 * (cell.end() - end), cell.value);
  return {begin, end - begin,
          graph.mask(shifted, Word::lowBits(8 * (end - begin)))};
}

Term *KnownMemory::load(TermGraph &graph, Term *address) const {
  std::optional<uint32_t> begin = getOffset(address);
  if (!begin)
    return nullptr;
  uint32_t end = *begin + Word::numBytes, found = 0;
  Term *word = graph.constant(0);
  for (const Cell &cell : cells) {
    if (cell.offset == *begin && cell.end() == end)
      return cell.value;
    if (cell.end() <= *begin || end <= cell.offset)
      continue;
    Cell part = slice(graph, cell, std::max(*begin, cell.offset),
                      std::min(end, cell.end()));
    Term *placed = graph.shift(Opcode::Shl, 8 * (end - part.end()), part.value);
    word = graph.build(Opcode::Or, {word, placed});
    found += part.size;
  }
  return found == Word::numBytes ? word : nullptr;
}

void KnownMemory::erase(TermGraph &graph, uint32_t begin, uint32_t end) {
  llvm::SmallVector<Cell, 2> remains;
  llvm::erase_if(cells, [&](const Cell &cell) {
    if (cell.end() <= begin || end <= cell.offset)
      return false;
    if (cell.offset < begin)
      remains.push_back(slice(graph, cell, cell.offset, begin));
    if (end < cell.end())
      remains.push_back(slice(graph, cell, end, cell.end()));
    return true;
  });
  cells.append(remains);
}

void KnownMemory::store(TermGraph &graph, Term *address, unsigned size,
                        Term *value) {
  clobber(graph, address, graph.constant(size));
  std::optional<uint32_t> offset = getOffset(address);
  if (!offset || !value || (!value->isConstant() && !value->fromSelector))
    return;
  if (size < Word::numBytes)
    value = graph.mask(value, Word::lowBits(8 * size));
  if (cells.size() >= maxCells) {
    auto *oldest = llvm::find_if(
        cells, [](const Cell &cell) { return !isLabel(cell.value); });
    cells.erase(oldest == cells.end() ? cells.begin() : oldest);
  }
  cells.push_back({*offset, size, value});
}

void KnownMemory::clobber(TermGraph &graph, Term *address, Term *size) {
  std::optional<uint32_t> begin = getOffset(address), count = getOffset(size);
  if (count == 0)
    return;
  if (begin && count)
    return erase(graph, *begin, *begin + *count);
  llvm::erase_if(cells, [&](const Cell &cell) {
    return !isLabel(cell.value) && cell.end() > begin.value_or(0);
  });
}

void KnownMemory::forget(Term *label) {
  llvm::erase_if(cells, [&](const Cell &cell) { return cell.value == label; });
}
