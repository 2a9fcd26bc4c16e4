//===- Assembler.h - builds bytecode --------------------------------------===//

#ifndef VETSC_LIB_EVM_ASSEMBLER_H
#define VETSC_LIB_EVM_ASSEMBLER_H

#include "lib/EVM/Bytes.h"
#include "lib/EVM/Opcodes.h"

namespace vetsc {

class Assembler {
public:
  Assembler &op(Opcode opcode) {
    code.push_back(static_cast<uint8_t>(opcode));
    return *this;
  }
  /// Pushes `operands` so that the first is on top, then runs `opcode`.
  Assembler &op(Opcode opcode, llvm::ArrayRef<Word> operands) {
    for (const Word &operand : llvm::reverse(operands))
      push(operand);
    return op(opcode);
  }
  /// Pushes `value` as `size` bytes, or as few as hold it.
  Assembler &push(const Word &value, unsigned size = 0) {
    size = std::max(size, (value.activeBits() + 7) / 8);
    op(Opcode(static_cast<uint8_t>(Opcode::Push0) + size));
    appendWord(code, value, size);
    return *this;
  }
  Assembler &append(BytesRef bytes) {
    llvm::append_range(code, bytes);
    return *this;
  }

  size_t size() const { return code.size(); }
  const Bytes &bytes() const { return code; }

private:
  Bytes code;
};

} // namespace vetsc

#endif // VETSC_LIB_EVM_ASSEMBLER_H
