//===- Words.cpp - the pure opcodes, over integer terms -------------------===//

#include "lib/Symbolic/Words.h"

#include "lib/EVM/Arithmetic.h"

using namespace llvm;
using namespace vetsc;

namespace {

class WordEncoder {
public:
  WordEncoder(Program &program, bool wraps)
      : program(program), pool(program.pool), wraps(wraps) {}

  /// Null where the opcode has no useful form in integer arithmetic.
  Term encode(Opcode opcode, Term a, Term b) {
    switch (opcode) {
    case Opcode::Add:
      return toWord(signedIfConstant(a) + signedIfConstant(b));
    case Opcode::Sub:
      return toWord(a - b);
    case Opcode::Mul:
      return toWord(a * b);
    case Opcode::Div:
      return a / b;
    case Opcode::Mod:
      return a % b;
    case Opcode::Lt:
      return a < b;
    case Opcode::Gt:
      return a > b;
    case Opcode::SLt:
      return toSigned(a) < toSigned(b);
    case Opcode::SGt:
      return toSigned(a) > toSigned(b);
    case Opcode::Eq:
      return equal(a, b);
    case Opcode::IsZero:
      return equal(a, pool.zero());
    case Opcode::Not:
      return pool.word(Word::allOnes()) - a;
    case Opcode::Shl:
      return isShift(a) ? toWord(b * power(a.toWord().low64())) : Term();
    case Opcode::Shr:
      return isShift(a) ? b / power(a.toWord().low64()) : Term();
    case Opcode::SignExtend:
      return signExtend(a, b);
    case Opcode::And:
    case Opcode::Or:
    case Opcode::Xor:
      return a.isConstant() ? bitwise(opcode, b, a) : bitwise(opcode, a, b);
    default:
      return {};
    }
  }

  /// An unknown function, which still gives equal results for equal operands.
  Term opaque(Opcode opcode, ArrayRef<Term> operands) {
    return pool.apply(program.function(traits(opcode).name,
                                       {Origin::Kind::Unknown},
                                       Range::ofBits(Word::numBits)),
                      operands);
  }

private:
  Term power(unsigned exponent) { return pool.number(powerOfTwo(exponent)); }
  Term toWord(Term exact) { return wraps ? wrap(exact, Word::numBits) : exact; }

  static bool isShift(Term term) {
    return term.isConstant() && term.toWord() < Word::numBits;
  }
  static bool isBit(Term term) {
    return term.range().low >= 0 && term.range().high <= 1;
  }

  Term toSigned(Term word, unsigned bits = Word::numBits) {
    if (!wraps && !word.isConstant())
      return word;
    return choose(word < power(bits - 1), word, word - power(bits));
  }

  /// Adding a word near 2^256 is how a constant is subtracted.
  Term signedIfConstant(Term word) {
    return word.isConstant() ? toSigned(word) : word;
  }

  Term signExtend(Term byte, Term word) {
    if (!byte.isConstant() || byte.toWord() >= Word::numBytes)
      return {};
    unsigned bits = 8 * (byte.toWord().low64() + 1);
    return wraps ? toWord(toSigned(wrap(word, bits), bits)) : word;
  }

  Term bitwise(Opcode opcode, Term a, Term b) {
    if (isBit(a) && isBit(b)) {
      Term x = asCondition(a), y = asCondition(b);
      return opcode == Opcode::And  ? x & y
             : opcode == Opcode::Or ? x | y
                                    : differ(x, y);
    }
    if (opcode == Opcode::And)
      return b.isConstant() ? mask(a, b.toWord()) : Term();
    // Compilers test "either is not zero" by or, and "they differ" by xor.
    Term isZero = opcode == Opcode::Xor
                      ? equal(a, b)
                      : equal(a, pool.zero()) & equal(b, pool.zero());
    Term rest = opaque(opcode, {a, b});
    return choose(isZero, pool.zero(),
                  choose(asCondition(rest), rest, pool.number(1)));
  }

  Term mask(Term word, const Word &bits) {
    if (bits.isZero())
      return pool.zero();
    unsigned low = bits.countTrailingZeros(), high = bits.activeBits();
    if (!(bits >> low).isMask())
      return {};
    // A mask narrower than any type is a remainder, and no mere conversion.
    if (!wraps)
      return high < 8 ? word % power(high) : word;
    return wrap(word, high) / power(low) * power(low);
  }

  Program &program;
  TermPool &pool;
  bool wraps;
};

} // namespace

Term vetsc::evaluateOpcode(Program &program, Opcode opcode,
                           ArrayRef<Term> operands, bool wraps) {
  if (all_of(operands, [](Term operand) { return operand.isConstant(); })) {
    SmallVector<Word, 3> words;
    for (Term operand : operands)
      words.push_back(operand.toWord());
    return program.pool.word(evaluate(opcode, words));
  }
  WordEncoder encoder(program, wraps);
  if (Term encoded = encoder.encode(opcode, operands.front(), operands.back()))
    return encoded;
  return encoder.opaque(opcode, operands);
}
