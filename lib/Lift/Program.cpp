//===- Program.cpp - Bytecode, decoded into basic blocks ------------------===//

#include "lib/Lift/Program.h"

using namespace vetsc;
using namespace vetsc::lift;

Program::Program(BytesRef code, std::optional<Immutables> immutables)
    : code(code), immutables(std::move(immutables)), jumpTargets(code.size()) {
  decode();
  splitIntoBlocks();
  markLabels();
}

std::optional<uint32_t> Program::getImmutable(uint32_t offset) const {
  if (!immutables)
    return readWord(code, offset).isZero() ? std::optional(offset)
                                           : std::nullopt;
  auto found = immutables->find(offset);
  return found == immutables->end() ? std::nullopt
                                    : std::optional(found->second);
}

void Program::decode() {
  llvm::DenseMap<Word, uint32_t> indices(code.size() / 16);
  instructions.reserve(code.size() + 1);
  uint32_t pc = 0;
  while (pc < code.size()) {
    Instruction instruction{.pc = pc, .opcode = Opcode(code[pc])};
    unsigned size = immediateSize(instruction.opcode);
    if (isPush(instruction.opcode)) {
      auto [known, isNew] =
          indices.try_emplace(readWord(code, pc + 1, size), constants.size());
      if (isNew)
        constants.push_back(known->first);
      instruction.constant = known->second;
      instruction.pushesImmutable =
          size == Word::numBytes && getImmutable(pc + 1);
    }
    instructions.push_back(instruction);
    pc += 1 + size;
  }
  // Running off the end of the code stops.
  instructions.push_back({.pc = pc, .opcode = Opcode::Stop});
}

static bool isTest(const CodeBlock &block) {
  if (traits(block.last.opcode).kind != OpcodeKind::Jump)
    return false;
  int height = 0;
  for (const Instruction &instruction : block.body) {
    Opcode opcode = instruction.opcode;
    const OpcodeTraits &info = traits(opcode);
    if (info.kind == OpcodeKind::Write || info.kind == OpcodeKind::Call ||
        (info.inputs > height && !isDup(opcode)))
      return false;
    height += info.outputs - info.inputs;
  }
  return height == traits(block.last.opcode).inputs;
}

void Program::splitIntoBlocks() {
  for (const Instruction *next = instructions.data(),
                         *end = next + instructions.size();
       next != end;) {
    const Instruction *first = next;
    int height = 0, lowest = 0, highest = 0;
    bool ended = false;
    do {
      const OpcodeTraits &info = traits(next->opcode);
      lowest = std::min(lowest, height - info.inputs);
      height += info.outputs - info.inputs;
      highest = std::max(highest, height);
      ended = endsBlock(next++->opcode);
    } while (!ended && next->opcode != Opcode::JumpDest);

    blocks.push_back({.body = {first, next - ended},
                      .last = ended ? next[-1] : *next,
                      .pc = first->pc,
                      .needs = uint32_t(-lowest),
                      .rises = uint32_t(highest)});
    blocks.back().isTest = isTest(blocks.back());
    if (first->opcode == Opcode::JumpDest)
      jumpTargets[first->pc] = blocks.size();
  }
}

/// Whether the first operand of `opcode` is never a code address.
static bool takesNumber(Opcode opcode) {
  OpcodeKind kind = traits(opcode).kind;
  return traits(opcode).inputs > 0 &&
         (kind == OpcodeKind::Read || kind == OpcodeKind::Write ||
          opcode == Opcode::Exp || isComparison(opcode));
}

/// A compiler pushes all its labels at one width, and other numbers at the
/// least. That keeps 32 or 64 from passing for a label that is at that offset.
void Program::markLabels() {
  auto pushesTarget = [&](const Instruction &instruction) {
    return isPush(instruction.opcode) && !instruction.pushesImmutable &&
           getJumpTarget(constants[instruction.constant]);
  };
  auto firstJump = llvm::find_if(blocks, [&](const CodeBlock &block) {
    return traits(block.last.opcode).kind == OpcodeKind::Jump &&
           !block.body.empty() && pushesTarget(block.body.back());
  });
  Opcode narrowest =
      firstJump == blocks.end() ? Opcode::Push1 : firstJump->body.back().opcode;
  for (auto [push, next] :
       llvm::zip(instructions, llvm::drop_begin(instructions)))
    push.pushesLabel = push.opcode >= narrowest && pushesTarget(push) &&
                       !takesNumber(next.opcode);
}
