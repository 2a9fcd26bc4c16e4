//===- Strings.cpp - How Solidity encodes a string's head slot ------------===//

#include "lib/Storage/Strings.h"

#include "lib/Dialect/EVM/Matchers.h"
#include "lib/EVM/Keccak.h"
#include "lib/Storage/Pieces.h"
#include "lib/Storage/Resolver.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::storage;

static bool isConstant(Value value, const Word &expected) {
  const Word *word = evm::getConstant(value);
  return word && *word == expected;
}

static bool isMask(Operation *op, const Word &mask) {
  return isa<evm::AndOp>(op) && isConstant(op->getOperand(1), mask);
}

static bool isHalving(Operation *op) {
  return isa<evm::ShrOp>(op) && isConstant(op->getOperand(0), 1);
}

/// Before 0.8 the head is masked by a function of its lowest bit and then
/// halved. Since then it is halved, and masked on one branch.
Decoding storage::findDecoding(Value head) {
  constexpr unsigned shortLengthMask = 0x7f;
  Decoding decoding;
  for (Operation *user : head.getUsers()) {
    if (isMask(user, 1)) {
      decoding.longFlags.push_back(user->getResult(0));
      continue;
    }
    bool masks =
        isa<evm::AndOp>(user) && !evm::getConstant(user->getOperand(1));
    if (isHalving(user))
      decoding.lengths.push_back(user->getResult(0));
    else if (!masks)
      continue;
    for (Operation *next : user->getUsers()) {
      if (masks ? isHalving(next) : isMask(next, shortLengthMask)) {
        decoding.lengths.push_back(next->getResult(0));
        decoding.isCertain = true;
      }
    }
  }
  decoding.isCertain &= !decoding.longFlags.empty();
  return decoding;
}

Value storage::getEncodedLength(Value head, evm::FoldingBuilder &builder) {
  if (const Word *word = evm::getConstant(head))
    return builder.constant((word->bit(0) ? *word : *word & UINT8_MAX) >> 1);
  if (Value half = evm::getHalf(head))
    return half;
  Operation *op = head.getDefiningOp();
  if (!isa_and_present<evm::AddOp, evm::OrOp>(op))
    return {};
  for (Value operand : llvm::reverse(op->getOperands()))
    if (Value half = evm::getHalf(operand))
      return half;
  const Word *word = evm::getConstant(op->getOperand(1));
  if (word && !word->bit(0) &&
      (evm::getPossibleBits(op->getOperand(0)) & UINT8_MAX).isZero())
    return builder.constant((*word & UINT8_MAX) >> 1);
  return {};
}

bool storage::encodesLength(Value head, Value length,
                            evm::FoldingBuilder &builder) {
  auto encodes = [&](Value value) {
    return getEncodedLength(value, builder) == length;
  };
  auto argument = dyn_cast<BlockArgument>(head);
  return argument ? llvm::all_of(llvm::make_second_range(getIncoming(argument)),
                                 encodes)
                  : encodes(head);
}

Value storage::buildLiteral(ValueRange words, uint64_t length,
                            evm::FoldingBuilder &builder) {
  if (!length)
    return builder.constant(keccak(StringRef()));
  if (llvm::divideCeil(length, Word::numBytes) != words.size() ||
      !llvm::all_of(words, evm::getConstant))
    return {};
  SmallVector<Value> parts;
  SmallVector<int32_t> sizes;
  for (Value word : words) {
    sizes.push_back(int32_t(std::min<uint64_t>(length, Word::numBytes)));
    length -= sizes.back();
    parts.push_back(builder.constant(*evm::getConstant(word) >>
                                     8 * (Word::numBytes - sizes.back())));
  }
  return evm::HashOp::create(builder, builder.getLoc(), builder.getWordType(),
                             parts, sizes);
}

SmallVector<Operation *, 2> storage::findByteSources(Value head) {
  constexpr unsigned maxValues = 32;
  SmallVector<Operation *, 2> sources;
  llvm::SmallSetVector<Value, 8> values;
  values.insert(head);
  // Lengths reach the head only through shifts and sums.
  for (unsigned i = 0; i < values.size() && i < maxValues; ++i) {
    Operation *op = values[i].getDefiningOp();
    if (!op)
      values.insert_range(
          llvm::make_second_range(getIncoming(cast<BlockArgument>(values[i]))));
    else if (isa<evm::AndOp, evm::OrOp>(op))
      values.insert_range(op->getOperands());
    else if (!isa<evm::ArithmeticOp, evm::ConstantOp>(op))
      sources.push_back(op);
  }
  return sources;
}
