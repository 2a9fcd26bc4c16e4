//===- Heap.cpp - Allocations, and which ranges of memory may overlap -----===//

#include "lib/Memory/Heap.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

bool memory::mayOverlap(const Range &a, const Range &b) {
  // Constant distances are exact, whatever allocations were guessed.
  if (a.begin.terms == b.begin.terms && a.hasConstantSize() &&
      b.hasConstantSize())
    return a.begin.offset < b.end.offset && b.begin.offset < a.end.offset;
  return mayShareAllocation(a, b) && !atMost(a.end, b.begin) &&
         !atMost(b.end, a.begin);
}

Heap::Heap(Values &values, std::optional<int64_t> start)
    : values(values), start(start) {
  allocations.push_back({1, start.value_or(0), nullptr});
  everything.end = values.makeAtom(Value()).form();
}

const Allocation *Heap::advance(const Allocation *open, const Linear &pointer) {
  if (pointer.isConstant() && pointer.offset < *start)
    return open;
  // Assembly may put back an earlier pointer, and so free what came after it.
  if (!atMost(open->start + 1, pointer))
    for (const Allocation *old = open; old; old = old->previous)
      if (old->start == pointer)
        return old;
  int64_t size = pointer.terms == open->start.terms
                     ? pointer.offset - open->start.offset
                     : -1;
  open->size = open->size == 0 || open->size == size ? size : -1;
  return &allocations.emplace_back(allocations.size() + 1, pointer, open);
}

const Allocation *Heap::reserve() {
  return &allocations.emplace_back(allocations.size() + 1,
                                   values.makeAtom(Value()).form(), nullptr, 0,
                                   true);
}

const Allocation *Heap::getCommonAncestor(const Allocation *a,
                                          const Allocation *b) {
  while (a != b) {
    const Allocation *&newer = a->id > b->id ? a : b;
    newer = newer->previous;
  }
  return a;
}

static unsigned getReach(const Linear &address) {
  unsigned reach = 0;
  for (const Term &term : address.terms)
    if (term.factor == 1)
      reach = std::max(reach, term.atom->reach);
  return reach;
}

Range Heap::locate(const Fact &pointer, const Linear &size,
                   const Allocation *open) {
  Range range{pointer.form, values.add(pointer.form, size)};
  if (!start)
    return range;
  if (!pointer.origin) {
    if (unsigned reach = getReach(range.begin)) {
      range.oldest = 1;
      range.newest = reach;
      return range;
    }
    if (range.begin.offset < *start) {
      if (range.end.isConstant() && range.end.offset <= *start)
        range.newest = 0;
      return range;
    }
  }
  // The optimiser reaches new allocations through pointers to older ones.
  const Allocation *found = open;
  while (found && found != pointer.origin && !atMost(found->start, range.begin))
    found = found->previous;
  if (pointer.origin && (!found || found->id < pointer.origin->id))
    found = pointer.origin;
  if (found) {
    range.allocation = found;
    range.oldest = range.newest = found->id;
  }
  return range;
}
