//===- Calldata.h - The tree of words that the decoder reads --------------===//

#ifndef VETSC_LIB_MEMORY_CALLDATA_H
#define VETSC_LIB_MEMORY_CALLDATA_H

#include "lib/EVM/Abi.h"
#include "lib/Memory/Values.h"

#include <deque>

namespace vetsc::memory {

/// A word that the code reads from calldata. An offset is the parent of the
/// words that are read through it, and the root is that of the head words.
struct CalldataWord {
  bool isRoot() const { return !parent; }
  bool isOffset() const { return target.has_value(); }

  mlir::Value load;
  CalldataWord *parent = nullptr;
  /// In bytes from the parent's target.
  Linear position;
  /// For an offset, the address that it points to.
  std::optional<Linear> target;
  llvm::SmallVector<CalldataWord *, 2> children;
  /// The copies from its target: their positions and sizes.
  llvm::SmallVector<std::pair<Linear, Linear>, 1> copies;
  /// Stand-ins for the identity of the string that it points to.
  llvm::SmallVector<mlir::Value, 1> contents;
  /// Null until types are known, and for lengths and the bytes of strings.
  const AbiType *type = nullptr;
  /// Whether the code cannot tell a value outside `type` from one inside it.
  bool isCleaned = false;
};

/// The type of the word at `position` in an encoded `container`, or null.
const AbiType *getTypeAt(const AbiType &container, const Linear &position);

class Calldata {
public:
  /// The arguments begin at `start`. `declared` is their types, or null.
  Calldata(Values &values, std::optional<int64_t> start,
           const AbiType *declared);

  void visit(evm::CallDataLoadOp load);
  /// Builds a load from `address` before `at`.
  mlir::Value load(const Linear &address, mlir::Operation *at);
  void noteCopy(const Linear &address, const Linear &size);
  /// The identity of the string argument that is these bytes, or null.
  mlir::Value getContent(const Linear &address, const Linear &size,
                         mlir::Operation *at);

  CalldataWord &getRoot() { return words.front(); }

private:
  /// The offset that `address` is computed from, and the distance from its
  /// target.
  std::pair<CalldataWord *, Linear> findParent(const Linear &address);
  bool tryAsOffset(CalldataWord &word, const Atom &atom, const Linear &address);
  bool hasPath(const CalldataWord &word) const;

  Values &values;
  bool isEncoded, isDeclared;
  std::deque<CalldataWord> words;
  llvm::DenseMap<const Atom *, CalldataWord *> wordsByAtom;
};

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_CALLDATA_H
