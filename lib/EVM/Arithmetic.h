//===- Arithmetic.h - what each pure opcode computes ----------------------===//

#ifndef VETSC_LIB_EVM_ARITHMETIC_H
#define VETSC_LIB_EVM_ARITHMETIC_H

#include "lib/EVM/Opcodes.h"
#include "lib/EVM/Word.h"

namespace vetsc {

/// The result of the pure opcode `op`. Operands are in stack order, the top
/// first: `sub` gives operands[0] - operands[1], and `shl` shifts operands[1]
/// by operands[0].
Word evaluate(Opcode op, llvm::ArrayRef<Word> operands);

} // namespace vetsc

#endif // VETSC_LIB_EVM_ARITHMETIC_H
