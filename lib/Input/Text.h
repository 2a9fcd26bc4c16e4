//===- Text.h - Reading text files, and errors that name them -------------===//

#ifndef VETSC_LIB_INPUT_TEXT_H
#define VETSC_LIB_INPUT_TEXT_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace vetsc {

constexpr uint64_t maxFileSize = uint64_t(256) << 20;

/// An error that reads "PATH: CAUSE".
llvm::Error fileError(const llvm::Twine &path, const llvm::Twine &cause);
/// The same for a failure of the system; success if there was none.
llvm::Error fileError(const llvm::Twine &path, std::error_code error);

/// Reads a file, or standard input for "-", as UTF-8 with no byte order mark.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readText(llvm::StringRef path, uint64_t limit = maxFileSize);

} // namespace vetsc

#endif // VETSC_LIB_INPUT_TEXT_H
