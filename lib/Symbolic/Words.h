//===- Words.h - the pure opcodes, over integer terms ---------------------===//

#ifndef VETSC_LIB_SYMBOLIC_WORDS_H
#define VETSC_LIB_SYMBOLIC_WORDS_H

#include "lib/Symbolic/Program.h"

namespace vetsc {

/// What `opcode` gives for operands in stack order. A comparison gives a truth
/// value. Without `wraps`, arithmetic is taken never to overflow.
Term evaluateOpcode(Program &program, Opcode opcode,
                    llvm::ArrayRef<Term> operands, bool wraps);

} // namespace vetsc

#endif // VETSC_LIB_SYMBOLIC_WORDS_H
