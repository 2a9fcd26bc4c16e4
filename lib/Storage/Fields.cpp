//===- Fields.cpp - Divides a slot into its packed fields -----------------===//
//
// Any division is sound, as a read that spans fields is put together from them.
// The aim is the one that the source declared.
//
//===----------------------------------------------------------------------===//

#include "lib/Storage/Layout.h"

#include <bitset>

using namespace vetsc;
using namespace vetsc::storage;

/// Bit n stands for the boundary below bit n of the slot.
using Boundaries = std::bitset<Word::numBits + 1>;

static Boundaries getInterior(BitRange range) {
  return ~Boundaries() >> (Word::numBits + 2 - range.size()) << (range.low + 1);
}

llvm::SmallVector<Field, 2>
storage::findFields(llvm::ArrayRef<Target *> targets) {
  Boundaries ofStores;
  llvm::SmallVector<BitRange> reads;
  Word used;
  for (Target *target : targets) {
    Access &access = *target->access;
    used |= access.setBits;
    for (BitRange range : access.ranges) {
      if (!access.stored && !llvm::is_contained(reads, range))
        reads.push_back(range);
      if (access.stored)
        ofStores.set(range.low).set(range.high);
      if (!access.stored || range != BitRange())
        used |= range.mask();
    }
  }

  // A narrower read within a wider one is a conversion, not a field.
  Boundaries ofLoads, withinLoads;
  for (BitRange range : reads) {
    ofLoads.set(range.low).set(range.high);
    if ((getInterior(range) & ofStores).none())
      withinLoads |= getInterior(range);
  }
  Boundaries boundaries = ofStores | (ofLoads & ~withinLoads);
  boundaries.set(Word::numBits);

  llvm::SmallVector<Field, 2> fields;
  for (BitRange range{0, 8}; range.high <= Word::numBits; range.high += 8) {
    if (!boundaries[range.high])
      continue;
    if (!(range.mask() & used).isZero())
      fields.push_back({bmg::VarKind::Value, range});
    range.low = range.high;
  }
  if (fields.empty())
    fields.emplace_back();
  return fields;
}
