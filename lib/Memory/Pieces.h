//===- Pieces.h - Runs of bytes taken from words --------------------------===//

#ifndef VETSC_LIB_MEMORY_PIECES_H
#define VETSC_LIB_MEMORY_PIECES_H

#include "lib/Memory/Values.h"

namespace vetsc::memory {

/// `size` bytes of `word`, after its `skip` highest. No word means that the
/// bytes are unknown.
struct Piece {
  /// The lowest `size` bytes of `word`.
  static Piece low(mlir::Value word, int64_t size) {
    return {word, wordSize - size, size};
  }
  /// The number of bits of `word` below the piece.
  unsigned getShift() const { return (wordSize - skip - size) * 8; }

  mlir::Value word;
  int64_t skip = 0;
  int64_t size = wordSize;
};

using Pieces = llvm::SmallVector<Piece, 3>;

inline bool areKnown(llvm::ArrayRef<Piece> pieces) {
  return llvm::all_of(pieces, [](const Piece &piece) { return piece.word; });
}

/// Takes words apart and puts them together again.
class Splicer {
public:
  explicit Splicer(Values &values) : values(values) {}

  /// Appends `piece`, traced back through shifts and masks to where its bytes
  /// came from, and joined to the last piece if it continues that.
  void append(Pieces &pieces, Piece piece);

  /// Builds, before `at`, the number that known pieces of at most a word spell.
  mlir::Value join(llvm::ArrayRef<Piece> pieces, mlir::Operation *at);

  /// Notes what the word `load` consists of, even if only in part.
  void remember(mlir::Value load, const Pieces &pieces) {
    loaded[load] = pieces;
  }

private:
  std::optional<Piece> lookThrough(const Piece &piece);
  bool isSame(Piece a, Piece b);
  bool extend(Piece &last, const Piece &next);

  Values &values;
  llvm::DenseMap<mlir::Value, Pieces> loaded;
};

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_PIECES_H
