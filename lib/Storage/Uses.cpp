//===- Uses.cpp - Which bits of its slot an access reads or changes -------===//

#include "lib/Storage/Uses.h"

#include "lib/Storage/Strings.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::storage;

bool storage::isOldContent(Value value, const Access &store) {
  Operation *load = value.getDefiningOp();
  return (isa<evm::SStoreOp>(store.op) ? isa_and_present<evm::SLoadOp>(load)
                                       : isa_and_present<evm::TLoadOp>(load)) &&
         load->getOperand(0) == store.getSlot();
}

bool storage::isUndisturbed(Operation *load, Operation *store) {
  constexpr unsigned maxDistance = 256;
  Operation *op = store;
  for (unsigned i = 0; i < maxDistance; ++i) {
    if (Operation *previous = op->getPrevNode())
      op = previous;
    else if (Block *block = op->getBlock()->getSinglePredecessor())
      op = &block->back();
    else
      return false;
    if (op == load)
      return true;
    if (isa<evm::SStoreOp, evm::TStoreOp, evm::CallOp, evm::InvokeOp,
            evm::CreateOp, evm::CallHelperOp>(op))
      return false;
  }
  return false;
}

/// The whole bytes from the lowest bit of `mask` to its highest.
static BitRange getHull(const Word &mask) {
  return {mask.countTrailingZeros() & ~7u, (mask.activeBits() + 7) & ~7u};
}

static void describeLoad(Access &load, PieceAnalysis &pieces) {
  Value loaded = load.op->getResult(0);
  PieceAnalysis::forEachRead(loaded, [&](OpOperand &use) {
    Operation *user = use.getOwner();
    bool writesBack = isa<evm::SStoreOp, evm::TStoreOp>(user) &&
                      use.getOperandNumber() == 1 &&
                      user->getOperand(0) == load.getSlot();
    Word demanded = PieceAnalysis::getDemandedBits(use);
    for (const Piece &piece : pieces.get(use.get()).masked(demanded).pieces)
      if (piece.source == loaded && !(writesBack && piece.shift == 0))
        load.ranges.push_back(getHull(piece.getSourceMask()));
  });
  load.isStringHead =
      isa<evm::LoadStringOp>(load.op) || isDecodedAsString(loaded);
}

static void describeStore(Access &store, PieceAnalysis &pieces) {
  Pieces value = pieces.get(store.stored);
  store.isStringHead = store.getAssignment();
  Word kept;
  store.setBits = value.constant;
  for (const Piece &piece : value.pieces)
    (piece.shift == 0 && isOldContent(piece.source, store) ? kept
                                                           : store.setBits) |=
        piece.mask;
  for (Word changed = ~kept; !changed.isZero();) {
    Word run = changed & ~(changed + (Word(1) << changed.countTrailingZeros()));
    if (getHull(run).mask() == run)
      store.ranges.push_back(getHull(run));
    changed &= ~run;
  }
}

void storage::describeUses(Access &access, PieceAnalysis &pieces) {
  if (access.stored)
    describeStore(access, pieces);
  else
    describeLoad(access, pieces);
}
