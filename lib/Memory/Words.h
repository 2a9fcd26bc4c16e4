//===- Words.h - The words that leave a function through memory -----------===//

#ifndef VETSC_LIB_MEMORY_WORDS_H
#define VETSC_LIB_MEMORY_WORDS_H

#include "lib/Memory/Reader.h"

namespace vetsc::memory {

/// No input, answer or output is followed for more words than this.
inline constexpr int64_t maxWords = 64;

/// The first words of `range`, built before `at`. In a range of constant size,
/// a word that is not known is loaded; in any other, it ends the list.
Words readWords(Analysis &analysis, Reader &reader, const Range &range,
                const Version *version, mlir::Operation *at);

/// Notes what the return, log or creation `op` reads from `range`.
void markOutput(Analysis &analysis, Reader &reader, mlir::Operation *op,
                Range range, const Version *version);

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_WORDS_H
