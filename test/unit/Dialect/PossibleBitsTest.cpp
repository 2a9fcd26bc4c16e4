//===- PossibleBitsTest.cpp - Tests the bounds that the simplifier trusts -===//

#include "lib/Dialect/EVM/Simplifier.h"

#include <gtest/gtest.h>

using namespace vetsc;

/// Pairs of what is known of a word, and a word of which that is true.
static std::vector<std::pair<evm::PossibleBits, Word>> getOperands() {
  std::vector<std::pair<evm::PossibleBits, Word>> operands;
  for (const Word &bits :
       {Word(0), Word(1), Word(8), Word(0xff), Word(0xff00), Word::lowBits(128),
        Word::lowBits(255), ~Word::lowBits(160), Word::allOnes()}) {
    operands.push_back({{bits, true}, bits});
    for (const Word &value : {bits, bits & -bits, bits & (bits >> 1), Word()})
      operands.push_back({{bits, false}, value});
  }
  return operands;
}

TEST(PossibleBits, HoldEveryResult) {
  auto operands = getOperands();
  for (unsigned byte = 0; byte < opcodeTable.size(); ++byte) {
    auto opcode = Opcode(byte);
    if (!isPure(opcode))
      continue;
    for (const auto &[aKnown, a] : operands) {
      for (const auto &[bKnown, b] : operands) {
        llvm::SmallVector<evm::PossibleBits> known = {aKnown, bKnown, aKnown};
        llvm::SmallVector<Word> values = {a, b, a};
        known.truncate(traits(opcode).inputs);
        values.truncate(traits(opcode).inputs);
        Word stray =
            evaluate(opcode, values) & ~evm::getPossibleBits(opcode, known);
        ASSERT_TRUE(stray.isZero()) << traits(opcode).name.str() << ' '
                                    << a.toHex() << ' ' << b.toHex();
      }
    }
  }
}
