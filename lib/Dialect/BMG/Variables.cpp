//===- Variables.cpp - Where a variable lies in real storage --------------===//

#include "lib/Dialect/BMG/Variables.h"

#include "lib/EVM/Keccak.h"

namespace vetsc::bmg {

static void applyStep(SlotRange &range, StepAttr step, const Word &key,
                      StringLookup strings) {
  switch (step.getKind()) {
  case StepKind::Account:
    break;
  case StepKind::Map:
    range.slot = keccakOfWords({key, range.slot});
    break;
  case StepKind::VyperMap:
    range.slot = keccakOfWords({range.slot, key});
    break;
  case StepKind::StringMap: {
    Bytes input = strings(key);
    appendWord(input, range.slot);
    range.slot = keccak(input);
    break;
  }
  case StepKind::Array:
    range.slot = keccakOfWords({range.slot});
    [[fallthrough]];
  case StepKind::FixedArray:
    if (unsigned bits = step.getPackedBits()) {
      Word perSlot = Word::numBits / bits;
      range.slot += key / perSlot;
      range.lowBit += (key % perSlot).low64() * bits;
    } else {
      range.slot += key * step.getStride();
    }
    break;
  }
  range.slot += step.getOffset();
}

SlotRange locate(VarOp var, llvm::ArrayRef<Word> keys, StringLookup strings) {
  SlotRange range{var.getSlot(), var.getLowBit(), var.getBits()};
  for (auto [i, key] : llvm::enumerate(keys))
    applyStep(range, var.getStep(i), key, strings);
  return range;
}

/// A string below 32 bytes shares its slot with twice its length. A longer one
/// has twice its length plus one there, and its bytes from the slot's hash on.
static Word decodeLength(const Word &header) {
  return header.bit(0) ? header >> 1 : (header & 0xff) >> 1;
}

Bytes readString(const Word &slot, SlotReader read) {
  // No transaction has the gas to write more, so the rest could only be zeros.
  constexpr uint64_t maxLength = 1 << 20;
  Word header = read(slot);
  size_t length = decodeLength(header).limitedTo(maxLength);
  Bytes bytes;
  if (!header.bit(0))
    appendWord(bytes, header);
  for (Word next = keccakOfWords({slot}); bytes.size() < length; next += 1)
    appendWord(bytes, read(next));
  bytes.resize(length);
  return bytes;
}

Word readVariable(VarOp var, llvm::ArrayRef<Word> keys, StringLookup strings,
                  SlotReader read) {
  SlotRange range = locate(var, keys, strings);
  if (var.getKind() == VarKind::StringContent)
    return keccak(readString(range.slot, read));
  if (var.getKind() == VarKind::StringLength)
    return decodeLength(read(range.slot));
  return range.extract(read(range.slot));
}

Word getInitialValue(VarKind kind) {
  return kind == VarKind::StringContent ? keccak(BytesRef()) : Word();
}

} // namespace vetsc::bmg
