//===- Arithmetic.cpp - what each pure opcode computes --------------------===//

#include "lib/EVM/Arithmetic.h"

#include "llvm/Support/ErrorHandling.h"

#include <cassert>

using namespace llvm;
using namespace vetsc;

static Word negateIf(bool negate, const Word &a) { return negate ? -a : a; }
static Word magnitude(const Word &a) { return negateIf(a.isNegative(), a); }

static bool signedLess(const Word &a, const Word &b) {
  return a.isNegative() == b.isNegative() ? a < b : a.isNegative();
}

/// Wide enough for a sum or a product not to wrap.
static APInt widen(const Word &a) {
  return a.toAPInt().zext(2 * Word::numBits);
}

static Word reduce(const APInt &wide, const Word &modulus) {
  return modulus.isZero() ? Word() : Word(wide.urem(widen(modulus)));
}

static Word power(Word base, const Word &exponent) {
  Word result = 1;
  for (unsigned i = 0, bits = exponent.activeBits(); i < bits; ++i) {
    if (exponent.bit(i))
      result *= base;
    base *= base;
  }
  return result;
}

static Word signExtend(const Word &highestByte, const Word &value) {
  unsigned bits = 8 * (highestByte.limitedTo(Word::numBytes - 1) + 1);
  Word kept = Word::lowBits(bits);
  return value.bit(bits - 1) ? value | ~kept : value & kept;
}

static unsigned shiftCount(const Word &count) {
  return count.limitedTo(Word::numBits);
}

Word vetsc::evaluate(Opcode op, ArrayRef<Word> operands) {
  assert(isPure(op) && operands.size() == traits(op).inputs);
  const Word &a = operands[0];
  const Word &b = operands[operands.size() > 1];
  switch (op) {
  case Opcode::Add:
    return a + b;
  case Opcode::Mul:
    return a * b;
  case Opcode::Sub:
    return a - b;
  case Opcode::Div:
    return a / b;
  case Opcode::SDiv:
    return negateIf((a ^ b).isNegative(), magnitude(a) / magnitude(b));
  case Opcode::Mod:
    return a % b;
  case Opcode::SMod:
    return negateIf(a.isNegative(), magnitude(a) % magnitude(b));
  case Opcode::AddMod:
    return reduce(widen(a) + widen(b), operands[2]);
  case Opcode::MulMod:
    return reduce(widen(a) * widen(b), operands[2]);
  case Opcode::Exp:
    return power(a, b);
  case Opcode::SignExtend:
    return signExtend(a, b);
  case Opcode::Lt:
    return a < b;
  case Opcode::Gt:
    return a > b;
  case Opcode::SLt:
    return signedLess(a, b);
  case Opcode::SGt:
    return signedLess(b, a);
  case Opcode::Eq:
    return a == b;
  case Opcode::IsZero:
    return a.isZero();
  case Opcode::And:
    return a & b;
  case Opcode::Or:
    return a | b;
  case Opcode::Xor:
    return a ^ b;
  case Opcode::Not:
    return ~a;
  case Opcode::Byte:
    return a < Word::numBytes ? b.toBytes()[a.low64()] : 0;
  case Opcode::Shl:
    return b << shiftCount(a);
  case Opcode::Shr:
    return b >> shiftCount(a);
  case Opcode::Sar:
    return b.isNegative() ? ~(~b >> shiftCount(a)) : b >> shiftCount(a);
  case Opcode::Clz:
    return Word::numBits - a.activeBits();
  default:
    llvm_unreachable("not a pure opcode");
  }
}
