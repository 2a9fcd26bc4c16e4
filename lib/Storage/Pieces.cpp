//===- Pieces.cpp - A word as shifted and masked parts of others ----------===//

#include "lib/Storage/Pieces.h"

#include "lib/Dialect/EVM/FoldingBuilder.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::storage;

Pieces Pieces::masked(const Word &mask) const {
  Pieces result{constant & mask};
  for (Piece piece : pieces)
    if (!(piece.mask &= mask).isZero())
      result.pieces.push_back(piece);
  return result;
}

Pieces Pieces::shiftedBy(int amount) const {
  Pieces result{shifted(constant, amount)};
  for (const Piece &piece : pieces)
    if (Word mask = shifted(piece.mask, amount); !mask.isZero())
      result.pieces.push_back({piece.source, piece.shift + amount, mask});
  return result;
}

Word Pieces::getPossibleBits() const {
  Word bits = constant;
  for (const Piece &piece : pieces)
    bits |= piece.mask;
  return bits;
}

static bool isTransparentOp(Operation *op) {
  if (isa<evm::AndOp>(op))
    return evm::getConstant(op->getOperand(1));
  if (isa<evm::ShlOp, evm::ShrOp>(op))
    return evm::getConstant(op->getOperand(0));
  return isa<evm::OrOp>(op);
}

bool PieceAnalysis::isTransparent(OpOperand &use) {
  return isTransparentOp(use.getOwner());
}

Word PieceAnalysis::getDemandedBits(OpOperand &use) {
  if (auto extension = dyn_cast<evm::SignExtendOp>(use.getOwner()))
    if (const Word *byte = evm::getConstant(extension.getAmount()))
      return Word::lowBits(8 * (1 + byte->limitedTo(Word::numBytes - 1)));
  if (auto hash = dyn_cast<evm::HashOp>(use.getOwner()))
    if (int size = hash.getSizes()[use.getOperandNumber()]; size > 0)
      return Word::lowBits(8 * size);
  return Word::allOnes();
}

void PieceAnalysis::forEachRead(Value value,
                                function_ref<void(OpOperand &)> visit) {
  llvm::SmallSetVector<Value, 8> derived;
  derived.insert(value);
  for (unsigned i = 0; i < derived.size(); ++i) {
    for (OpOperand &use : derived[i].getUses()) {
      if (isTransparent(use))
        derived.insert(use.getOwner()->getResult(0));
      else
        visit(use);
    }
  }
}

Word PieceAnalysis::getReadBits(Value value) {
  Word read;
  forEachRead(value, [&](OpOperand &use) {
    for (const Piece &piece :
         get(use.get()).masked(getDemandedBits(use)).pieces)
      // A word of too many pieces is opaque, and may hold any bit.
      if (piece.source == value)
        read |= piece.getSourceMask();
      else if (piece.source.getDefiningOp() &&
               isTransparentOp(piece.source.getDefiningOp()))
        read = Word::allOnes();
  });
  return read;
}

Pieces PieceAnalysis::get(Value value, unsigned depth) {
  // Enough for a slot of 32 fields that is filled in one expression.
  constexpr unsigned maxDepth = 128, maxPieces = 64;
  if (const Word *word = evm::getConstant(value))
    return {*word};
  auto opaque = [&] {
    return Pieces{0, {{value, 0, evm::getPossibleBits(value)}}};
  };
  Operation *op = value.getDefiningOp();
  if (!op || !isTransparentOp(op) || depth == maxDepth)
    return opaque();
  if (auto found = known.find(value); found != known.end())
    return found->second;

  Pieces result = get(op->getOperand(0), depth + 1);
  Pieces second = get(op->getOperand(1), depth + 1);
  if (isa<evm::AndOp>(op)) {
    result = result.masked(second.constant);
  } else if (isa<evm::OrOp>(op)) {
    result.constant |= second.constant;
    llvm::append_range(result.pieces, second.pieces);
  } else {
    int amount = result.constant.limitedTo(Word::numBits);
    result = second.shiftedBy(isa<evm::ShlOp>(op) ? amount : -amount);
  }
  return known[value] = result.pieces.size() > maxPieces ? opaque() : result;
}
