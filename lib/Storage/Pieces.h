//===- Pieces.h - A word as shifted and masked parts of others ------------===//

#ifndef VETSC_LIB_STORAGE_PIECES_H
#define VETSC_LIB_STORAGE_PIECES_H

#include "lib/Dialect/EVM/EVMOps.h"

namespace vetsc::storage {

/// `word` shifted left, or right for a negative amount.
inline Word shifted(const Word &word, int amount) {
  return amount < 0 ? word >> -amount : word << amount;
}

/// `source` shifted left by `shift`, and then masked.
struct Piece {
  mlir::Value source;
  int shift = 0;
  Word mask;

  /// The bits of the source that it takes.
  Word getSourceMask() const { return shifted(mask, -shift); }
};

/// The bitwise or of a constant and some pieces.
struct Pieces {
  Word constant;
  llvm::SmallVector<Piece, 2> pieces;

  Pieces masked(const Word &mask) const;
  Pieces shiftedBy(int amount) const;
  Word getPossibleBits() const;
};

/// Takes apart the masks, shifts and ors with which fields are packed.
class PieceAnalysis {
public:
  Pieces get(mlir::Value value) { return get(value, 0); }

  /// The bits of `value` that anything looks at.
  Word getReadBits(mlir::Value value);

  /// Whether `use` is an operand that `get` sees through.
  static bool isTransparent(mlir::OpOperand &use);
  /// The bits that the user of `use` looks at.
  static Word getDemandedBits(mlir::OpOperand &use);
  /// Calls `visit` for the opaque uses of `value` and of what is made from it.
  static void forEachRead(mlir::Value value,
                          llvm::function_ref<void(mlir::OpOperand &)> visit);

private:
  Pieces get(mlir::Value value, unsigned depth);

  llvm::DenseMap<mlir::Value, Pieces> known;
};

} // namespace vetsc::storage

#endif // VETSC_LIB_STORAGE_PIECES_H
