//===- PackedArrays.cpp - Arrays with several elements in a slot ----------===//

#include "lib/Storage/PackedArrays.h"

#include "lib/Storage/Uses.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::storage;

namespace {
/// The index of an element, and how many share a slot.
struct Packing {
  Value index;
  unsigned perSlot = 0;
  /// Set by the first shift that matches.
  unsigned bits = 0;

  std::optional<Word> evaluateAt(Value value, unsigned place,
                                 unsigned depth = 0) const;
  bool matchShift(Value amount, bool isFactor);
  Value matchShiftedUp(Value value, evm::FoldingBuilder &builder);
  bool matchLoad(Value loaded, PackedElement &element);
  Value matchStore(const Access &store, evm::FoldingBuilder &builder);
};
} // namespace

/// What `value` is for the element at `place` in its slot, if that alone
/// decides.
std::optional<Word> Packing::evaluateAt(Value value, unsigned place,
                                        unsigned depth) const {
  constexpr unsigned maxDepth = 5;
  if (const Word *word = evm::getConstant(value))
    return *word;
  auto op = value.getDefiningOp<evm::ArithmeticOp>();
  if (!op || depth == maxDepth)
    return std::nullopt;
  if (op->getOperand(0) == index && isa<evm::ModOp, evm::AndOp>(op)) {
    const Word *word = evm::getConstant(op->getOperand(1));
    bool isMask = isa<evm::AndOp>(op);
    if (word && *word + isMask == perSlot && (!isMask || word->isMask()))
      return place;
  }
  // The optimiser scales the index first, and masks it then.
  auto scaled = op->getOperand(0).getDefiningOp<evm::ShlOp>();
  if (scaled && scaled.getInput() == index && isa<evm::AndOp>(op)) {
    const Word *amount = evm::getConstant(scaled.getAmount());
    const Word *mask = evm::getConstant(op->getOperand(1));
    unsigned by = amount ? amount->limitedTo(Word::numBits) : 0;
    if (amount && mask && (*mask >> by).isMask() &&
        (*mask >> by) + 1 == perSlot)
      return Word(place) << by;
  }
  SmallVector<Word, 3> operands;
  for (Value operand : op->getOperands()) {
    std::optional<Word> word = evaluateAt(operand, place, depth + 1);
    if (!word)
      return std::nullopt;
    operands.push_back(*word);
  }
  return evaluate(op.getOpcode(), operands);
}

/// Whether `amount` is the element's lowest bit, or two to that power.
bool Packing::matchShift(Value amount, bool isFactor) {
  std::optional<Word> second = evaluateAt(amount, 1);
  if (!second)
    return false;
  unsigned width = isFactor ? second->countTrailingZeros()
                            : second->limitedTo(Word::numBits);
  if (!width || Word::numBits / width != perSlot || (bits && bits != width))
    return false;
  for (unsigned place = 0; place < perSlot; ++place)
    if (evaluateAt(amount, place) !=
        (isFactor ? Word(1) << place * width : Word(place * width)))
      return false;
  bits = width;
  return true;
}

/// What `value` moves up to the element's place, or null.
Value Packing::matchShiftedUp(Value value, evm::FoldingBuilder &builder) {
  // Multiplying by one or by a power of two is simplified.
  if (matchShift(value, true))
    return builder.constant(1);
  if (auto shift = value.getDefiningOp<evm::ShlOp>()) {
    const Word *amount = evm::getConstant(shift.getAmount());
    if (amount && matchShift(shift.getInput(), true))
      return builder.constant(Word(1) << amount->limitedTo(Word::numBits));
    return matchShift(shift.getAmount(), false) ? shift.getInput() : Value();
  }
  if (auto product = value.getDefiningOp<evm::MulOp>())
    for (unsigned i : {0, 1})
      if (matchShift(product->getOperand(i), true))
        return product->getOperand(1 - i);
  return {};
}

bool Packing::matchLoad(Value loaded, PackedElement &element) {
  PieceAnalysis pieces;
  for (Operation *user : loaded.getUsers()) {
    bool isShift = isa<evm::ShrOp>(user);
    if (!(isShift || isa<evm::DivOp>(user)) ||
        !matchShift(user->getOperand(isShift ? 0 : 1), !isShift))
      continue;
    Value down = user->getResult(0);
    if (pieces.getReadBits(down).activeBits() <= bits)
      element.values.push_back(down);
  }
  return !element.values.empty();
}

/// The `v` of `(old & ~(mask << at)) | (v << at)`, where `old` is what the
/// slot holds. Null for anything else.
Value Packing::matchStore(const Access &store, evm::FoldingBuilder &builder) {
  auto isElementMask = [&](Value value) {
    Value up = matchShiftedUp(value, builder);
    const Word *mask = up ? evm::getConstant(up) : nullptr;
    return mask && *mask == Word::lowBits(bits);
  };
  auto isRest = [&](Value old, Value mask) {
    auto inverse = mask.getDefiningOp<evm::NotOp>();
    return isOldContent(old, store) &&
           isUndisturbed(old.getDefiningOp(), store.op) && inverse &&
           isElementMask(inverse.getInput());
  };
  auto keepsRest = [&](Value value) {
    auto rest = value.getDefiningOp<evm::AndOp>();
    return rest && (isRest(rest.getLhs(), rest.getRhs()) ||
                    isRest(rest.getRhs(), rest.getLhs()));
  };
  if (keepsRest(store.stored))
    return builder.constant(0);
  auto merge = store.stored.getDefiningOp<evm::OrOp>();
  for (unsigned i = 0; merge && i < 2; ++i) {
    if (!keepsRest(merge->getOperand(i)))
      continue;
    Value placed = merge->getOperand(1 - i);
    if (auto clipped = placed.getDefiningOp<evm::AndOp>())
      for (unsigned j : {0, 1})
        if (isElementMask(clipped->getOperand(j)))
          return matchShiftedUp(clipped->getOperand(1 - j), builder);
    Value value = matchShiftedUp(placed, builder);
    if (value && evm::getPossibleBits(value).activeBits() <= bits)
      return value;
  }
  return {};
}

static Packing matchQuotient(Value value) {
  constexpr unsigned maxPerSlot = Word::numBytes;
  Word divisor;
  Value index;
  if (auto shift = value.getDefiningOp<evm::ShrOp>()) {
    if (const Word *amount = evm::getConstant(shift.getAmount()))
      divisor = Word(1) << amount->limitedTo(Word::numBits);
    index = shift.getInput();
  } else if (auto quotient = value.getDefiningOp<evm::DivOp>()) {
    if (const Word *word = evm::getConstant(quotient.getRhs()))
      divisor = *word;
    index = quotient.getLhs();
  }
  if (divisor < 2 || divisor > maxPerSlot)
    return {};
  return {index, unsigned(divisor.low64())};
}

std::optional<PackedElement>
storage::matchPackedElement(const Access &access,
                            evm::FoldingBuilder &builder) {
  if (access.targets.size() != 1)
    return std::nullopt;
  for (const Term &term : access.targets[0].path.back().terms) {
    Packing packing = matchQuotient(term.index);
    if (!packing.index || term.stride != 1)
      continue;
    PackedElement element{packing.index, term.index};
    if (!access.stored) {
      packing.matchLoad(access.op->getResult(0), element);
    } else if (Value value = packing.matchStore(access, builder)) {
      element.values.push_back(value);
    }
    element.bits = packing.bits;
    if (!element.values.empty())
      return element;
  }
  return std::nullopt;
}

unsigned storage::findPackedBits(ArrayRef<Target *> targets) {
  unsigned bits = 0;
  for (Target *target : targets) {
    std::optional<PackedElement> &element = target->access->element;
    if (!element)
      continue;
    const Sum &key = target->keys.back();
    if ((bits && bits != element->bits) ||
        key != Sum{0, {{element->slotIndex}}})
      return 0;
    bits = element->bits;
  }
  return bits;
}
