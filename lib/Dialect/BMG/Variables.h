//===- Variables.h - Where a variable lies in real storage ----------------===//

#ifndef VETSC_LIB_DIALECT_BMG_VARIABLES_H
#define VETSC_LIB_DIALECT_BMG_VARIABLES_H

#include "lib/Dialect/BMG/BMGOps.h"
#include "lib/EVM/Bytes.h"

namespace vetsc::bmg {

/// Some bits of one slot.
struct SlotRange {
  Word slot;
  unsigned lowBit = 0;
  unsigned bits = Word::numBits;

  Word extract(const Word &content) const {
    return content >> lowBit & Word::lowBits(bits);
  }
};

/// Gives the bytes of the string that has the given identity.
using StringLookup = llvm::function_ref<Bytes(const Word &identity)>;
using SlotReader = llvm::function_ref<Word(const Word &slot)>;

/// Where `var` is for `keys`. `strings` is asked for `string_map` keys only.
/// For either half of a string, this is the slot that holds its encoded length.
SlotRange locate(VarOp var, llvm::ArrayRef<Word> keys, StringLookup strings);

/// The bytes of the string whose encoded length is in `slot`.
Bytes readString(const Word &slot, SlotReader read);

/// What `bmg.load` gives on real storage; strings are decoded.
Word readVariable(VarOp var, llvm::ArrayRef<Word> keys, StringLookup strings,
                  SlotReader read);

/// The value of a variable that was never written.
Word getInitialValue(VarKind kind);

} // namespace vetsc::bmg

#endif // VETSC_LIB_DIALECT_BMG_VARIABLES_H
