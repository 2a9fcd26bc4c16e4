//===- Bounds.cpp - Finds the checks that keep an index in its array ------===//

#include "lib/Storage/Bounds.h"

#include "lib/Dialect/EVM/FoldingBuilder.h"
#include "lib/Storage/Resolver.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::storage;

/// No array is longer, and a product of two such numbers fits in a word.
constexpr uint64_t maxCount = uint64_t(1) << 62;

/// Calls `visit(branch, successor)` for each way taken only if `condition` is
/// `expected`.
static void
forEachBranch(Value condition, bool expected,
              function_ref<void(evm::CondBranchOp, unsigned)> visit) {
  for (Operation *user : condition.getUsers()) {
    if (auto branch = dyn_cast<evm::CondBranchOp>(user)) {
      if (branch.getCondition() == condition)
        visit(branch, expected ? 0 : 1);
    } else if (isa<evm::IsZeroOp>(user)) {
      forEachBranch(user->getResult(0), !expected, visit);
    }
  }
}

bool storage::isCheckedIndex(Value value) {
  bool checked = false;
  for (Operation *user : value.getUsers()) {
    auto less = dyn_cast<evm::LtOp>(user);
    if (!less || (less.getLhs() != value && !evm::getConstant(less.getLhs())))
      continue;
    forEachBranch(less, less.getLhs() == value,
                  [&](evm::CondBranchOp branch, unsigned way) {
                    checked |=
                        evm::isRevertBlock(branch->getSuccessor(1 - way));
                  });
  }
  return checked;
}

/// The greatest constant that `value` was checked to be below on the way to
/// `block`, or 0. The greatest, since that is the array's own check.
static uint64_t findCheckedCount(Value value, Block *block,
                                 DominanceInfo &dominance) {
  uint64_t count = 0;
  auto consider = [&](Value condition, bool expected, const Word &limit) {
    if (limit > maxCount || limit <= count)
      return;
    forEachBranch(condition, expected, [&](evm::CondBranchOp op, unsigned way) {
      Block *next = op->getSuccessor(way);
      if (evm::isRevertBlock(op->getSuccessor(1 - way))
              ? dominance.properlyDominates(op->getBlock(), block)
              : next->getSinglePredecessor() &&
                    dominance.dominates(next, block))
        count = limit.low64();
    });
  };
  for (Operation *user : value.getUsers()) {
    if (isa<evm::IsZeroOp>(user) && count == 0)
      consider(user->getResult(0), true, 1);
    auto less = dyn_cast<evm::LtOp>(user);
    if (!less)
      continue;
    if (const Word *limit = evm::getConstant(less.getRhs()))
      consider(less, true, *limit);
    else if (const Word *greatest = evm::getConstant(less.getLhs()))
      consider(less, false, *greatest + 1);
  }
  return count;
}

/// The constant from which `counter` counts up by one; else null.
static const Word *getStart(BlockArgument counter) {
  const Word *start = nullptr;
  for (auto [edge, value] : getIncoming(counter)) {
    auto next = value.getDefiningOp<evm::AddOp>();
    const Word *word = evm::getConstant(next ? next.getRhs() : value);
    if (!word ||
        (next ? next.getLhs() != counter || *word != 1 : start != nullptr))
      return nullptr;
    start = next ? start : word;
  }
  return start && *start < maxCount ? start : nullptr;
}

/// The constant at which each back edge's test of `counter` ends the loop, or
/// 0.
static uint64_t findEnd(BlockArgument counter) {
  Word end;
  for (auto [edge, value] : getIncoming(counter)) {
    if (evm::getConstant(value))
      continue;
    auto branch = dyn_cast<evm::CondBranchOp>(edge->getOwner());
    Operation *test = branch ? branch.getCondition().getDefiningOp() : nullptr;
    bool goesOn = edge->getOperandNumber() == 0;
    if (!(goesOn ? isa_and_present<evm::LtOp>(test)
                 : isa_and_present<evm::EqOp>(test)) ||
        test->getOperand(0) != value)
      return 0;
    const Word *limit = evm::getConstant(test->getOperand(1));
    if (!limit || (end != 0 && end != *limit))
      return 0;
    end = *limit;
  }
  return end <= maxCount ? end.low64() : 0;
}

/// The same for a loop's counter, from any counter that keeps step with it.
static uint64_t findCountedCount(BlockArgument counter, Block *block,
                                 DominanceInfo &dominance) {
  const Word *start = getStart(counter);
  if (!start)
    return 0;
  for (BlockArgument other : counter.getOwner()->getArguments()) {
    const Word *otherStart = getStart(other);
    if (!otherStart)
      continue;
    uint64_t end = findCheckedCount(other, block, dominance);
    end = end ? end : findEnd(other);
    if (*otherStart < end)
      return start->low64() + end - otherStart->low64();
  }
  return 0;
}

/// The same, from the way in which `value` is computed.
static uint64_t findComputedCount(Value value, Block *block,
                                  DominanceInfo &dominance) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return findCountedCount(cast<BlockArgument>(value), block, dominance);
  if (isa<evm::DivOp, evm::ShrOp>(op)) {
    bool isShift = isa<evm::ShrOp>(op);
    const Word *by = evm::getConstant(op->getOperand(isShift ? 0 : 1));
    uint64_t count =
        by ? findCheckedCount(op->getOperand(isShift ? 1 : 0), block, dominance)
           : 0;
    if (count)
      return 1 + (isShift ? Word(count - 1) >> by->limitedTo(Word::numBits)
                          : Word(count - 1) / *by)
                     .low64();
  }
  if (auto remainder = dyn_cast<evm::ModOp>(op))
    if (const Word *modulus = evm::getConstant(remainder.getRhs()))
      return *modulus <= maxCount ? modulus->low64() : 0;
  constexpr uint64_t maxUnchecked = UINT16_MAX;
  Word greatest = evm::getPossibleBits(value);
  return greatest <= maxUnchecked ? greatest.low64() + 1 : 0;
}

void storage::addBounds(Sum &sum, Block *block, DominanceInfo &dominance) {
  for (Term &term : sum.terms) {
    for (Operation *user : term.index.getUsers()) {
      auto shifted = dyn_cast<evm::AddOp>(user);
      const Word *by = shifted ? evm::getConstant(shifted.getRhs()) : nullptr;
      if (by && (term.count = findCheckedCount(shifted, block, dominance))) {
        term.index = shifted;
        sum.offset -= *by * term.stride;
        break;
      }
    }
    if (!term.count)
      term.count = findCheckedCount(term.index, block, dominance);
    if (!term.count)
      term.count = findComputedCount(term.index, block, dominance);
  }
}
