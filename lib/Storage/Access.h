//===- Access.h - A load or store, and where it may go --------------------===//

#ifndef VETSC_LIB_STORAGE_ACCESS_H
#define VETSC_LIB_STORAGE_ACCESS_H

#include "lib/Dialect/BMG/BMGOps.h"

namespace vetsc::storage {

/// `index * stride` slots.
struct Term {
  mlir::Value index;
  uint64_t stride = 1;
  /// The index is known to be below this; 0 if no bound is known.
  uint64_t count = 0;
  /// With no bound, the index still stays in the array where it starts: it is a
  /// loop's counter, or was checked against a length.
  bool staysInArray = false;

  bool operator==(const Term &) const = default;
};

/// A constant and some terms. The constant may be negative.
struct Sum {
  Word offset;
  llvm::SmallVector<Term, 1> terms;

  bool operator==(const Sum &) const = default;
};

/// A hash of the slot so far, and then a sum that is added to it.
struct Level : Sum {
  /// `Array` is the hash of the slot alone. Unused at the root.
  bmg::StepKind hash = bmg::StepKind::FixedArray;
  mlir::Value key;

  bool operator==(const Level &) const = default;
};

/// How a slot is computed. The first level starts from zero.
using Path = llvm::SmallVector<Level, 2>;

/// A path that is taken when `guard` is true, or if that is null, always.
struct Choice {
  mlir::Value guard;
  Path path;
};

/// Empty if the slot is not understood.
using Choices = llvm::SmallVector<Choice, 1>;

struct Access;
struct Cell;

/// One place that an access may go to.
struct Target : Choice {
  Access *access = nullptr;

  // Set by the layout.
  Cell *cell = nullptr;
  llvm::SmallVector<Sum, 2> keys;
  /// The slot holds bytes of the string whose head is `cell`.
  bool isStringData = false;
};

/// A range of bits, from `low` up to but without `high`.
struct BitRange {
  unsigned low = 0, high = Word::numBits;

  unsigned size() const { return high - low; }
  Word mask() const { return Word::lowBits(size()) << low; }
  bool operator==(const BitRange &) const = default;
};

/// How an access picks an element from a slot that holds several.
struct PackedElement {
  mlir::Value index;
  /// The index divided by the number of elements in a slot.
  mlir::Value slotIndex;
  unsigned bits = 0;
  /// For a load, the shifts that bring the element down. For a store, its
  /// value.
  llvm::SmallVector<mlir::Value, 1> values;
};

struct Access {
  mlir::Operation *op = nullptr;
  bmg::Place place = bmg::Place::Storage;
  /// It is in a view function, of which no BMG is made.
  bool isInView = false;
  /// What a store writes; null for a load.
  mlir::Value stored;
  llvm::SmallVector<Target, 1> targets;

  /// A load: the parts of the slot that are used. A store: those that change.
  llvm::SmallVector<BitRange, 2> ranges;
  /// A store: the bits that it may set.
  Word setBits;
  /// Whatever else is known of the slot, it is near a hash.
  bool isHashed = false;
  /// The slot is read or written as only the head of a string is.
  bool isStringHead = false;
  std::optional<PackedElement> element;

  mlir::Value getSlot() const { return op->getOperand(0); }
  /// The string that a store assigns, or null.
  evm::StoreStringOp getAssignment() const {
    return stored ? mlir::dyn_cast<evm::StoreStringOp>(op->getNextNode())
                  : nullptr;
  }
  bool isUnderstood() const {
    return !targets.empty() &&
           llvm::all_of(targets, [](const Target &t) { return t.cell; });
  }
};

} // namespace vetsc::storage

#endif // VETSC_LIB_STORAGE_ACCESS_H
