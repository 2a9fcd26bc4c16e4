//===- Generator.cpp - Random programs ------------------------------------===//

#include "test/Lift/Differential/Generator.h"

#include "lib/EVM/Assembler.h"

#include <random>

using namespace vetsc;
using enum Opcode;

constexpr unsigned numBlocks = 6;
/// Blocks are padded to one size, so that their offsets are known beforehand.
constexpr unsigned blockSize = 1024;
/// They stay on the stack, above a count of the jumps that may still be taken.
constexpr unsigned numVariables = 4;

static Opcode nth(Opcode first, unsigned index) {
  return Opcode(uint8_t(first) + index);
}

namespace {
class Generator {
public:
  explicit Generator(unsigned seed) : random(seed) {}
  Bytes run();

private:
  unsigned below(unsigned limit) { return random() % limit; }
  Word pickConstant();
  Opcode pickOpcode();
  void compute(unsigned depth, unsigned above);
  void assign();
  void branch();

  std::mt19937 random;
  Assembler code;
};
} // namespace

Word Generator::pickConstant() {
  constexpr std::array<unsigned, 8> positions = {0,   1,   8,   32,
                                                 160, 248, 255, 256};
  unsigned position = positions[below(positions.size())];
  const std::array<Word, 7> words = {below(3),
                                     position,
                                     -Word(below(3)),
                                     Word(1) << position,
                                     Word::lowBits(position),
                                     ~Word::lowBits(position),
                                     blockSize * below(numBlocks)};
  return words[below(words.size())];
}

Opcode Generator::pickOpcode() {
  constexpr std::array common = {Add, Sub, And, Or, Shl, Shr, IsZero, Lt, Eq};
  if (below(2))
    return common[below(common.size())];
  while (true)
    if (auto opcode = Opcode(below(uint8_t(Clz) + 1)); isPure(opcode))
      return opcode;
}

/// Pushes a word, with `above` others already over the variables.
void Generator::compute(unsigned depth, unsigned above) {
  if (depth > 0 && below(5)) {
    Opcode opcode = pickOpcode();
    for (unsigned i = 0; i < traits(opcode).inputs; ++i)
      compute(i == 0 ? depth - 1 : below(depth), above + i);
    if (traits(opcode).inputs > 1 && below(2))
      code.op(Swap1);
    code.op(opcode);
  } else if (below(2)) {
    code.push(pickConstant());
  } else {
    code.op(below(8) ? nth(Dup1, above + below(numVariables)) : Caller);
  }
}

void Generator::assign() {
  compute(3, 0);
  if (below(2))
    code.op(Dup1).push(numVariables + below(4)).op(SStore);
  code.op(nth(Swap1, below(numVariables))).op(Pop);
}

void Generator::branch() {
  Opcode swapCount = nth(Swap1, numVariables - 1);
  code.op(swapCount).push(1).op(Shr).op(swapCount);
  compute(2, 0);
  code.op(nth(Dup1, numVariables + 1)).op(IsZero).op(IsZero).op(Mul);
  code.push(blockSize * (1 + below(numBlocks)), 2).op(JumpI);
}

Bytes Generator::run() {
  code.push(UINT8_MAX).op(CallValue);
  for (unsigned slot = 1; slot < numVariables; ++slot)
    below(3) ? code.op(SLoad, {slot}) : code.push(pickConstant());
  for (unsigned block = 1; block <= numBlocks; ++block) {
    code.push(blockSize * block, 2).op(Jump);
    code.append(Bytes(blockSize * block - code.size())).op(JumpDest);
    assign();
    if (block < numBlocks)
      branch();
  }
  for (unsigned slot = 0; slot < numVariables; ++slot)
    code.push(slot).op(SStore);
  return code.bytes();
}

Bytes test::generateProgram(unsigned seed) { return Generator(seed).run(); }
