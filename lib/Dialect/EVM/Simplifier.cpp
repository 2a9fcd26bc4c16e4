//===- Simplifier.cpp - The bits that an instruction may set --------------===//

#include "lib/Dialect/EVM/Simplifier.h"

#include "lib/EVM/World.h"

using namespace vetsc;

/// The bits from `low` up to, but without, `high`.
static Word bitRange(unsigned low, unsigned high) {
  return Word::lowBits(std::min(high, Word::numBits)) & Word::allOnes() << low;
}

Word evm::getPossibleBits(Opcode opcode,
                          llvm::ArrayRef<PossibleBits> operands) {
  using enum Opcode;
  auto width = [&](unsigned i) { return operands[i].bits.activeBits(); };
  auto zeros = [&](unsigned i) {
    return operands[i].bits.countTrailingZeros();
  };
  switch (opcode) {
  case Address:
  case Origin:
  case Caller:
  case Coinbase:
    return Word::lowBits(8 * addressBytes);
  case Add:
    return bitRange(std::min(zeros(0), zeros(1)),
                    std::max(width(0), width(1)) + 1);
  case Mul:
    return bitRange(zeros(0) + zeros(1), width(0) + width(1));
  case Div:
    return bitRange(0, width(0));
  case Mod:
    return bitRange(0, std::min(width(0), width(1)));
  case And:
    return operands[0].bits & operands[1].bits;
  case Or:
  case Xor:
    return operands[0].bits | operands[1].bits;
  case Shl:
  case Shr:
    if (operands[0].isConstant)
      return evaluate(opcode, {operands[0].bits, operands[1].bits});
    return opcode == Shr ? bitRange(0, width(1)) : Word::allOnes();
  case Byte:
    return UINT8_MAX;
  default:
    return isComparison(opcode) ? 1 : Word::allOnes();
  }
}
