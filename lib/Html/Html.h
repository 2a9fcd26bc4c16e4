//===- Html.h - The report as one page that needs nothing else ------------===//

#ifndef VETSC_LIB_HTML_HTML_H
#define VETSC_LIB_HTML_HTML_H

#include "lib/Report/Report.h"

namespace vetsc {

/// Draws each function that changes state, and shows each witness as a
/// timeline.
void writeHtml(llvm::raw_ostream &os, const Report &report);

} // namespace vetsc

#endif // VETSC_LIB_HTML_HTML_H
