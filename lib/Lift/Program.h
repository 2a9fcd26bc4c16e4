//===- Program.h - Bytecode, decoded into basic blocks --------------------===//

#ifndef VETSC_LIB_LIFT_PROGRAM_H
#define VETSC_LIB_LIFT_PROGRAM_H

#include "lib/EVM/Bytes.h"
#include "lib/EVM/Opcodes.h"
#include "llvm/ADT/DenseMap.h"

#include <map>

namespace vetsc::lift {

struct Instruction {
  uint32_t pc = 0;
  /// For a push, the index of its word among the program's constants.
  uint32_t constant = 0;
  Opcode opcode = Opcode::Stop;
  /// Whether this pushes the offset of a JUMPDEST as widely as the compiler
  /// pushes its labels.
  bool pushesLabel = false;
  bool pushesImmutable = false;
};

struct CodeBlock {
  /// All but the instruction that jumps or halts.
  llvm::ArrayRef<Instruction> body;
  /// A `jumpdest` here means that control falls into the next block.
  Instruction last;
  uint32_t pc = 0;
  /// How many words must be on the stack, and how far it rises above them.
  uint32_t needs = 0;
  uint32_t rises = 0;
  /// Whether the block only chooses the next: it ends in a jump, has no effect,
  /// and leaves the stack as it was.
  bool isTest = false;

  bool canRunOn(size_t height) const {
    return height >= needs && height + rises <= maxStackDepth;
  }
};

/// For the offset of each word that a constructor writes into the code, the
/// first offset at which it writes the same value. That names the immutable.
using Immutables = std::map<uint32_t, uint32_t>;

/// Data, such as metadata or a child contract, is decoded like code. It is told
/// apart later, by not being reached.
class Program {
public:
  /// Without `immutables`, each push of 32 zero bytes is taken for one, as that
  /// is what a compiler leaves for the constructor to overwrite.
  explicit Program(BytesRef code, std::optional<Immutables> immutables = {});
  Program(const Program &) = delete;

  BytesRef getCode() const { return code; }
  llvm::ArrayRef<Instruction> getInstructions() const { return instructions; }
  /// In order, so that control falls from a block into `&block + 1`.
  llvm::ArrayRef<CodeBlock> getBlocks() const { return blocks; }
  llvm::ArrayRef<Word> getConstants() const { return constants; }

  unsigned indexOf(const CodeBlock &block) const {
    return &block - blocks.data();
  }
  /// The block that a jump to `target` enters, or null if the jump is invalid.
  const CodeBlock *getJumpTarget(const Word &target) const {
    uint64_t pc = target.limitedTo();
    return pc < jumpTargets.size() && jumpTargets[pc]
               ? &blocks[jumpTargets[pc] - 1]
               : nullptr;
  }

  /// The target of `block` if it ends by pushing a label and jumping there.
  const CodeBlock *getDirectTarget(const CodeBlock &block) const {
    return block.last.opcode == Opcode::Jump && !block.body.empty() &&
                   block.body.back().pushesLabel
               ? getJumpTarget(constants[block.body.back().constant])
               : nullptr;
  }

  /// Whether it is known what the constructor did.
  bool hasKnownConstructor() const { return immutables.has_value(); }
  /// The immutable that is the word at `offset`, if there is one.
  std::optional<uint32_t> getImmutable(uint32_t offset) const;

private:
  void decode();
  void splitIntoBlocks();
  void markLabels();

  BytesRef code;
  std::optional<Immutables> immutables;
  std::vector<Instruction> instructions;
  std::vector<CodeBlock> blocks;
  std::vector<Word> constants;
  /// By offset: one more than the index of the block with a JUMPDEST there.
  std::vector<uint32_t> jumpTargets;
};

/// Does what `pop`, `dup` or `swap` does; `jumpdest` does nothing.
template <typename Stack>
void shuffle(Stack &stack, Opcode opcode) {
  if (isDup(opcode))
    stack.push_back(stack.end()[-int(dupDepth(opcode))]);
  else if (isSwap(opcode))
    std::swap(stack.back(), stack.end()[-1 - int(swapDepth(opcode))]);
  else if (opcode == Opcode::Pop)
    stack.pop_back();
}

} // namespace vetsc::lift

#endif // VETSC_LIB_LIFT_PROGRAM_H
