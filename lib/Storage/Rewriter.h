//===- Rewriter.h - Replaces accesses of slots by those of variables ------===//

#ifndef VETSC_LIB_STORAGE_REWRITER_H
#define VETSC_LIB_STORAGE_REWRITER_H

#include "lib/Dialect/EVM/FoldingBuilder.h"
#include "lib/Storage/Layout.h"
#include "lib/Storage/Pieces.h"

namespace vetsc::storage {

/// Rewrites the accesses of one function, once every field has its symbol.
///
/// The analyses refer to the old values, so those all stay as they are until
/// the new operations have been built.
class Rewriter {
public:
  Rewriter(evm::FoldingBuilder &builder, PieceAnalysis &pieces,
           llvm::MutableArrayRef<Access> accesses);

  void run();

private:
  using Keys = llvm::SmallVector<mlir::Value, 2>;

  /// A field, or one element of a packed array.
  struct Part {
    mlir::FlatSymbolRefAttr symbol;
    BitRange range;
  };

  static llvm::SmallVector<Part, 4> getParts(const Cell &cell);
  Keys buildKeys(const Target &target, unsigned part = 0);
  Keys buildElementKeys(const Target &target);
  mlir::Value loadPart(const Target &target, mlir::FlatSymbolRefAttr symbol,
                       unsigned part);
  mlir::Value choose(const Access &load,
                     llvm::function_ref<mlir::Value(const Target &)> get);
  mlir::Value buildPiece(const Piece &piece);
  mlir::Value buildPieces(const Pieces &value);
  mlir::Value unknown(llvm::StringRef reason);
  const Access *getSplitLoad(mlir::Value value) const;

  void rewriteLoad(const Access &load);
  void rewriteStore(const Access &store);
  void storeParts(const Access &store, const Target &target);
  void eraseDead(llvm::SmallVectorImpl<mlir::Value> &values);
  bool isStillRead(mlir::Value loaded) const;
  void finish();

  // In StringRewriter.cpp.
  void rewriteStringLoad(const Access &load);
  void rewriteStringStore(const Access &store);
  evm::StoreStringOp findAssignment(const Access &store);
  mlir::Value makeAvailable(mlir::Value value, mlir::Operation *at,
                            unsigned depth = 0);
  mlir::Value findLiteral(const Access &store);
  /// The length or the identity that a store of a head assigns, or null.
  mlir::Value findHalf(const Access &store, bmg::VarKind half);
  mlir::Value loadString(const Access &load, bmg::VarKind half);

  evm::FoldingBuilder &builder;
  PieceAnalysis &pieces;
  mlir::DominanceInfo dominance;
  llvm::MutableArrayRef<Access> accesses;
  llvm::DenseMap<mlir::Operation *, const Access *> loads;
  llvm::DenseMap<std::pair<const Target *, unsigned>, mlir::Value> loadedParts;
  llvm::MapVector<mlir::Value, mlir::Value> replacements;
  /// Uses that look at only some bits of their value.
  llvm::SmallVector<std::pair<mlir::OpOperand *, mlir::Value>> narrowUses;
};

inline bool isString(const Access &access) {
  return access.isUnderstood() &&
         llvm::any_of(access.targets, [](const Target &target) {
           return target.cell->isString();
         });
}

} // namespace vetsc::storage

#endif // VETSC_LIB_STORAGE_REWRITER_H
