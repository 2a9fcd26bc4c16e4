//===- Layout.cpp - The variables that a contract's accesses imply --------===//
//
// The targets are partitioned from the root down, one level of their paths at a
// time. Whatever may reach the same slot stays in the same part, so a wrong
// guess about a type makes the layout coarser, but never lets two variables
// overlap.
//
//===----------------------------------------------------------------------===//

#include "lib/Storage/Layout.h"

#include "lib/Storage/PackedArrays.h"

#include <numeric>

using namespace mlir;
using namespace vetsc;
using namespace vetsc::storage;
using bmg::StepKind;

using Targets = MutableArrayRef<Target *>;

/// How many slots `terms` can reach beyond the first. Those with no bound
/// are left out.
static Word getReach(ArrayRef<Term> terms) {
  Word reach;
  for (const Term &term : terms)
    if (term.count)
      reach += Word(term.count - 1) * term.stride;
  return reach;
}

static bool isBounded(const Sum &sum) {
  return llvm::all_of(sum.terms, [](const Term &term) { return term.count; });
}

/// Splits `sum` into whole elements, which it returns, and what lies within
/// one.
static Sum takeIndex(Sum &sum, uint64_t stride) {
  Sum index{sum.offset.isNegative() ? -((stride - 1 - sum.offset) / stride)
                                    : sum.offset / stride};
  sum.offset -= index.offset * stride;
  llvm::erase_if(sum.terms, [&](const Term &term) {
    if (term.stride % stride == 0)
      index.terms.push_back({term.index, term.stride / stride});
    return term.stride % stride == 0;
  });
  return index;
}

namespace {
/// Lays out targets that agree on all the levels before `depth`.
struct Partition {
  Layout &layout;
  unsigned depth;

  void layOutSlots(Targets targets, const Position &start) const;
  void layOutArray(Targets targets, Position position, StepKind kind) const;
  void layOutCell(Targets targets, const Position &position) const;
  void layOutChildren(Targets targets, const Position &position) const;
  uint64_t findStride(Targets targets) const;

  Level &levelOf(Target *target) const { return target->path[depth]; }
  bool isLast(Target *target) const { return target->path.size() == depth + 1; }
};
} // namespace

uint64_t Partition::findStride(Targets targets) const {
  uint64_t ofAll = 0, ofUnbounded = 0, greatest = 1;
  for (Target *target : targets) {
    for (const Term &term : levelOf(target).terms) {
      ofAll = std::gcd(ofAll, term.stride);
      greatest = std::max(greatest, term.stride);
      if (!term.count)
        ofUnbounded = std::gcd(ofUnbounded, term.stride);
    }
  }
  // The other terms must be the indices of fixed arrays within an element.
  uint64_t stride = ofUnbounded ? ofUnbounded : greatest;
  bool fits = llvm::all_of(targets, [&](Target *target) {
    Sum rest = levelOf(target);
    takeIndex(rest, stride);
    return rest.offset + getReach(rest.terms) < stride;
  });
  return fits ? stride : ofAll;
}

void Partition::layOutArray(Targets targets, Position position,
                            StepKind kind) const {
  // A getter that copies a struct's array slot by slot would hide the struct.
  auto *firstCopy =
      std::partition(targets.begin(), targets.end(), [&](Target *target) {
        const Level &level = levelOf(target);
        return !target->access->isInView || level.terms.size() < 2 ||
               level.terms.back().count || !level.terms.back().staysInArray;
      });
  targets = targets.take_front(firstCopy - targets.begin());
  uint64_t stride = findStride(targets);
  for (Target *target : targets)
    target->keys.push_back(takeIndex(levelOf(target), stride));
  position.steps.push_back({kind, stride});

  bool areElements = stride == 1 && llvm::all_of(targets, [&](Target *target) {
                       return isLast(target);
                     });
  unsigned bits = areElements ? findPackedBits(targets) : 0;
  if (!bits)
    return layOutSlots(targets, position);
  position.steps.back().packedBits = bits;
  Cell &cell =
      layout.emplace_back(Cell{position, {{bmg::VarKind::Value, {0, bits}}}});
  for (Target *target : targets)
    target->cell = &cell;
}

/// Lays out a run of slots: the contract's own, or those of a struct.
void Partition::layOutSlots(Targets targets, const Position &start) const {
  auto isUsable = [&](Target *target) {
    const Level &level = levelOf(target);
    return (start.steps.empty() || level.offset.fitsIn64()) &&
           level.offset + getReach(level.terms) >= level.offset &&
           llvm::all_of(level.terms, [](const Term &term) {
             return term.count || term.staysInArray;
           });
  };
  SmallVector<Target *> sorted(llvm::make_filter_range(targets, isUsable));
  llvm::sort(sorted, [&](Target *a, Target *b) {
    return levelOf(a).offset < levelOf(b).offset;
  });

  for (Targets rest = sorted; !rest.empty();) {
    Word first = levelOf(rest.front()).offset, last = first;
    bool isArray = false;
    size_t size = 0;
    for (; size < rest.size() && levelOf(rest[size]).offset <= last; ++size) {
      Level &level = levelOf(rest[size]);
      last = std::max(last, level.offset + getReach(level.terms));
      isArray |= !level.terms.empty() && isBounded(level);
      level.offset -= first;
    }
    SmallVector<Target *> part(rest.take_front(size));
    rest = rest.drop_front(size);

    Position position = start;
    if (position.steps.empty())
      position.slot += first;
    else
      position.steps.back().offset += first.low64();
    if (isArray) {
      layOutArray(part, position, StepKind::FixedArray);
      continue;
    }
    llvm::erase_if(part, [&](Target *t) { return !levelOf(t).terms.empty(); });
    layOutCell(part, position);
  }
}

void Partition::layOutCell(Targets targets, const Position &position) const {
  size_t numHere =
      std::partition(targets.begin(), targets.end(),
                     [&](Target *target) { return isLast(target); }) -
      targets.begin();
  Targets here = targets.take_front(numHere),
          below = targets.drop_front(numHere);
  auto isData = [&](Target *target) {
    return target->path[depth + 1].hash == StepKind::Array;
  };
  if (here.empty())
    return layOutChildren(below, position);

  Cell &cell = layout.emplace_back(Cell{position});
  for (Target *target : here)
    target->cell = &cell;
  if (llvm::any_of(here, [](Target *t) { return t->access->isStringHead; })) {
    constexpr unsigned lengthBits = 64;
    cell.fields = {{bmg::VarKind::StringLength, {0, lengthBits}},
                   {bmg::VarKind::StringContent}};
    for (Target *target : llvm::make_filter_range(below, isData)) {
      target->cell = &cell;
      target->isStringData = true;
    }
    return;
  }
  cell.fields = findFields(here);
  if (cell.isWhole() && llvm::any_of(below, isData))
    cell.fields[0].kind = bmg::VarKind::ArrayLength;
  layOutChildren(below, position);
}

/// Lays out what is reached by hashing the slot at `position`.
void Partition::layOutChildren(Targets targets,
                               const Position &position) const {
  Partition next{layout, depth + 1};
  for (StepKind kind : {StepKind::Array, StepKind::Map, StepKind::StringMap,
                        StepKind::VyperMap}) {
    SmallVector<Target *> part(llvm::make_filter_range(
        targets, [&](Target *t) { return next.levelOf(t).hash == kind; }));
    // A word is also a string of 32 bytes, so the two kinds of map would
    // overlap.
    if (part.empty() ||
        (kind == StepKind::Map && llvm::any_of(targets, [&](Target *target) {
           return next.levelOf(target).hash == StepKind::StringMap;
         })))
      continue;
    if (kind == StepKind::Array) {
      next.layOutArray(part, position, kind);
      continue;
    }
    for (Target *target : part)
      target->keys.push_back({0, {{next.levelOf(target).key}}});
    Position entry = position;
    entry.steps.push_back({kind});
    next.layOutSlots(part, entry);
  }
}

void storage::layOut(Targets targets, bmg::Place place, Layout &layout) {
  Partition{layout, 0}.layOutSlots(targets, {place});
}
