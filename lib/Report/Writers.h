//===- Writers.h - The formats of a report --------------------------------===//

#ifndef VETSC_LIB_REPORT_WRITERS_H
#define VETSC_LIB_REPORT_WRITERS_H

#include "lib/Report/Report.h"

namespace vetsc {

struct Spec;

/// Emits the findings through the diagnostic engine of the report's context.
void emitDiagnostics(const Report &report);

/// The findings, then the coverage. Colours are used if `os` is a terminal.
/// `verbose` adds what was proved, suppressed or not followed.
void writeText(llvm::raw_ostream &os, const Report &report,
               bool verbose = false);

/// With `oneLine`, as a line of a JSON Lines file but for its line break.
void writeJson(llvm::raw_ostream &os, const Report &report,
               bool oneLine = false);

/// SARIF 2.1.0, with the violations as results. `spec` explains the rules.
void writeSarif(llvm::raw_ostream &os, const Report &report, const Spec &spec);

} // namespace vetsc

#endif // VETSC_LIB_REPORT_WRITERS_H
