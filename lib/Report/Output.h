//===- Output.h - Writing a file whole or not at all ----------------------===//

#ifndef VETSC_LIB_REPORT_OUTPUT_H
#define VETSC_LIB_REPORT_OUTPUT_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace vetsc {

using Printer = llvm::function_ref<void(llvm::raw_ostream &)>;

/// Replaces the file at `path` whole, or not at all. "-" is standard output.
llvm::Error writeFile(llvm::StringRef path, Printer print);

/// Whether `path` is something to write into rather than to replace.
bool isStream(llvm::StringRef path);

/// Returns the stream's error, which would otherwise end the process.
std::error_code printAndFlush(llvm::raw_fd_ostream &os, Printer print);

} // namespace vetsc

#endif // VETSC_LIB_REPORT_OUTPUT_H
