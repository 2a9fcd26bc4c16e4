//===- PackedArrays.h - Arrays with several elements in a slot ------------===//

#ifndef VETSC_LIB_STORAGE_PACKEDARRAYS_H
#define VETSC_LIB_STORAGE_PACKEDARRAYS_H

#include "lib/Dialect/EVM/FoldingBuilder.h"
#include "lib/Storage/Access.h"

namespace vetsc::storage {

/// Recognises an access to slot `i / n` that shifts by `i % n` elements.
std::optional<PackedElement> matchPackedElement(const Access &access,
                                                evm::FoldingBuilder &builder);

/// The width of the elements that `targets` pick from the slots of one array,
/// or 0 if they do not, or disagree. Their last keys must count those slots.
unsigned findPackedBits(llvm::ArrayRef<Target *> targets);

} // namespace vetsc::storage

#endif // VETSC_LIB_STORAGE_PACKEDARRAYS_H
