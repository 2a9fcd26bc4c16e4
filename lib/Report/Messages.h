//===- Messages.h - The wording of findings and of the summary ------------===//

#ifndef VETSC_LIB_REPORT_MESSAGES_H
#define VETSC_LIB_REPORT_MESSAGES_H

#include "lib/Report/Report.h"

namespace vetsc {

/// A finding as a compiler would word it. The terminal, MLIR's diagnostics,
/// SARIF and HTML all start from this.
struct Message {
  enum class Kind { Error, Warning, Remark };

  struct Note {
    std::string text;
    /// Absent where the note is about the place of the message.
    std::optional<Place> place;
  };

  Kind kind;
  Place place;
  std::string text;
  std::vector<Note> notes;
  mlir::Operation *op = nullptr;
};

/// A violation is an error, and an unknown a remark.
Message describe(const Report &report, const VerdictRef &ref);

/// For each contract, what was not analysed, its findings, its unknowns and
/// its remarks; then the findings about widgets. With `all`, also the rules
/// that were proved, the suppressed findings and the gaps in the front end.
std::vector<Message> describeAll(const Report &report, bool all = false);

/// What the step does, in the checker's words where it gave any.
std::string storyOf(const WitnessStep &step);
std::string storyOfDeployment(const Witness &witness);

/// The line at `place` without its indentation, if its file is at hand and is
/// still what was compiled.
std::optional<std::string> quoteSource(const Report &report,
                                       const Place &place);

/// A number in two's complement, such as a gain that may be a loss.
std::string signedDecimal(const Word &word);

/// Such as "auction; 4 of 6 functions have an action; rules: 1 violated, ...".
std::string summarise(const ContractReport &contract);
std::string summariseFrontEnd(const Report &report);
std::string summarise(const Coverage &coverage);

/// "file:line:column", as far as these are known.
std::string toString(const Place &place);

} // namespace vetsc

#endif // VETSC_LIB_REPORT_MESSAGES_H
