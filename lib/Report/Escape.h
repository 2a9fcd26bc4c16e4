//===- Escape.h - Keeping other people's text as text ---------------------===//

#ifndef VETSC_LIB_REPORT_ESCAPE_H
#define VETSC_LIB_REPORT_ESCAPE_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace vetsc {

/// `text` on one line, in valid UTF-8, with what could move a terminal's cursor
/// or reorder the line written as an escape, such as "\u001b".
std::string printable(llvm::StringRef text);

/// The same, for the content of an HTML element or a quoted attribute.
std::string escapeHtml(llvm::StringRef text);

} // namespace vetsc

#endif // VETSC_LIB_REPORT_ESCAPE_H
