//===- Heap.h - Allocations, and which ranges of memory may overlap -------===//

#ifndef VETSC_LIB_MEMORY_HEAP_H
#define VETSC_LIB_MEMORY_HEAP_H

#include "lib/Memory/Values.h"

#include <deque>

namespace vetsc::memory {

/// Where solc keeps the free-memory pointer, and a word that is always zero.
inline constexpr int64_t freePointerAddress = 0x40;
inline constexpr int64_t emptyArrayAddress = 0x60;

/// The memory from one value of the free-memory pointer up to the next.
struct Allocation {
  /// Rises in the order of the blocks, from 1. The memory below the heap is 0.
  unsigned id;
  Linear start;
  /// The allocation before this one on every path to it.
  const Allocation *previous;
  /// In bytes, once it is closed. Negative unless that is always one constant.
  mutable int64_t size = 0;
  /// Whether it stands for objects that later allocations hold too.
  bool isReserved = false;
};

struct Range {
  /// The same memory, from `address` for `size` bytes.
  Range slice(const Linear &address, int64_t size) const {
    return {address, address + size, allocation, oldest, newest};
  }
  bool hasConstantSize() const { return begin.terms == end.terms; }
  int64_t getConstantSize() const { return end.offset - begin.offset; }

  Linear begin, end;
  /// The one allocation that holds the range, if it is known.
  const Allocation *allocation = nullptr;
  /// The ids of the allocations that may hold it.
  unsigned oldest = 0, newest = anyAllocation;
};

inline bool mayShareAllocation(const Range &a, const Range &b) {
  return a.oldest <= b.newest && b.oldest <= a.newest;
}

/// Whether the ranges may have a byte in common, while each atom has one value.
bool mayOverlap(const Range &a, const Range &b);

class Heap {
public:
  /// `start` is the first value of the free-memory pointer. Code that has none
  /// is taken to use all of memory as it likes.
  Heap(Values &values, std::optional<int64_t> start);

  bool exists() const { return start.has_value(); }
  const Allocation *getFirst() const { return &allocations.front(); }
  const Range &getEverything() const { return everything; }

  /// The open allocation once the free-memory pointer is set to `pointer`.
  const Allocation *advance(const Allocation *open, const Linear &pointer);
  /// An allocation on no path, for objects that are only reached by pointers.
  const Allocation *reserve();
  static const Allocation *getCommonAncestor(const Allocation *a,
                                             const Allocation *b);

  /// The range of `size` bytes at `pointer`, while `open` is being filled.
  Range locate(const Fact &pointer, const Linear &size, const Allocation *open);

private:
  Values &values;
  std::optional<int64_t> start;
  std::deque<Allocation> allocations;
  Range everything;
};

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_HEAP_H
