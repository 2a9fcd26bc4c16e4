//===- KnownMemory.h - The bytes of memory that steer control -------------===//

#ifndef VETSC_LIB_LIFT_KNOWNMEMORY_H
#define VETSC_LIB_LIFT_KNOWNMEMORY_H

#include "lib/Lift/Terms.h"

namespace vetsc::lift {

/// Vyper keeps the selector, its jump table's entries and, before 0.3, return
/// addresses in memory. This follows a few words at constant offsets; a null
/// term is an unknown one. Data is left to memory recovery.
class KnownMemory {
public:
  /// `size` bytes, which are the low bytes of `value`.
  struct Cell {
    uint32_t offset;
    uint32_t size;
    Term *value;

    uint32_t end() const { return offset + size; }
    bool operator==(const Cell &) const = default;
  };

  KnownMemory() = default;
  explicit KnownMemory(llvm::ArrayRef<Cell> cells) : cells(cells) {}

  llvm::ArrayRef<Cell> getCells() const { return cells; }

  Term *load(TermGraph &graph, Term *address) const;
  /// Writes the low `size` bytes of `value`, for a size of at most a word.
  void store(TermGraph &graph, Term *address, unsigned size, Term *value);
  /// Makes a range unknown. If its bounds are, labels are taken to be outside.
  void clobber(TermGraph &graph, Term *address, Term *size);
  /// Drops a return address that has been used.
  void forget(Term *label);

private:
  void erase(TermGraph &graph, uint32_t begin, uint32_t end);

  llvm::SmallVector<Cell, 4> cells;
};

} // namespace vetsc::lift

#endif // VETSC_LIB_LIFT_KNOWNMEMORY_H
