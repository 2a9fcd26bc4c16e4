//===- Layout.h - The variables that a contract's accesses imply ----------===//

#ifndef VETSC_LIB_STORAGE_LAYOUT_H
#define VETSC_LIB_STORAGE_LAYOUT_H

#include "lib/Storage/Access.h"

#include <deque>

namespace vetsc::storage {

struct Step {
  bmg::StepKind kind;
  uint64_t stride = 1;
  unsigned packedBits = 0;
  uint64_t offset = 0;

  bool operator==(const Step &) const = default;
};

/// A family of slots, one for each choice of keys.
struct Position {
  bmg::Place place = bmg::Place::Storage;
  Word slot;
  llvm::SmallVector<Step, 2> steps;

  bool operator==(const Position &) const = default;
};

/// What becomes a `bmg.var`.
struct Field {
  bmg::VarKind kind = bmg::VarKind::Value;
  BitRange range;
  std::string label;
  mlir::FlatSymbolRefAttr symbol;
};

/// The variables that share a slot.
struct Cell : Position {
  /// From the lowest bits up. A string has its length and then its content.
  llvm::SmallVector<Field, 2> fields;

  bool isString() const { return fields[0].kind == bmg::VarKind::StringLength; }
  /// Whether the slot holds several elements of an array. The last key of a
  /// target then counts slots, not elements.
  bool isPacked() const { return !steps.empty() && steps.back().packedBits; }
  bool isWhole() const { return fields[0].range == BitRange() && !isString(); }
};

/// In the order of their slots.
using Layout = std::deque<Cell>;

/// Finds cells that do not overlap and between them hold all that `targets` can
/// reach, and sets each target's cell and keys. One that fits none gets no
/// cell.
void layOut(llvm::MutableArrayRef<Target *> targets, bmg::Place place,
            Layout &layout);

/// Divides a slot into fields, by how `targets` use it.
llvm::SmallVector<Field, 2> findFields(llvm::ArrayRef<Target *> targets);

} // namespace vetsc::storage

#endif // VETSC_LIB_STORAGE_LAYOUT_H
