//===- Text.cpp - Findings for a terminal, and as MLIR diagnostics --------===//

#include "lib/Report/Escape.h"
#include "lib/Report/Messages.h"
#include "lib/Report/Writers.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace vetsc;

void vetsc::emitDiagnostics(const Report &report) {
  for (const Message &message : describeAll(report)) {
    mlir::Location loc = message.op->getLoc();
    mlir::InFlightDiagnostic diagnostic =
        message.kind == Message::Kind::Error     ? mlir::emitError(loc)
        : message.kind == Message::Kind::Warning ? mlir::emitWarning(loc)
                                                 : mlir::emitRemark(loc);
    diagnostic << printable(message.text);
    for (const Message::Note &note : message.notes) {
      std::optional<mlir::Location> noteLoc;
      if (note.place)
        noteLoc = mlir::FileLineColLoc::get(loc.getContext(), note.place->file,
                                            note.place->line, 1);
      diagnostic.attachNote(noteLoc) << printable(note.text);
    }
  }
}

static void writeMessage(raw_ostream &os, const Report &report,
                         const Message &message) {
  std::string place = printable(toString(message.place));
  (message.kind == Message::Kind::Error     ? WithColor::error(os, place)
   : message.kind == Message::Kind::Warning ? WithColor::warning(os, place)
                                            : WithColor::remark(os, place))
      << printable(message.text) << '\n';
  if (message.kind == Message::Kind::Error)
    if (std::optional<std::string> line = quoteSource(report, message.place))
      os << format("%5u | ", message.place.line) << printable(*line) << '\n';
  for (const Message::Note &note : message.notes)
    WithColor::note(os << "  ",
                    note.place ? printable(toString(*note.place)) : "")
        << printable(note.text) << '\n';
  if (!message.notes.empty())
    os << '\n';
}

void vetsc::writeText(raw_ostream &os, const Report &report, bool verbose) {
  std::vector<Message> messages = describeAll(report, verbose);
  for (const Message &message : messages)
    writeMessage(os, report, message);
  if (!messages.empty() && messages.back().notes.empty())
    os << '\n';

  for (const ContractReport &contract : report.contracts)
    os << printable(contract.name + ": " + summarise(contract)) << '\n';
  if (!report.frontEnds.empty())
    os << "front end: " << summariseFrontEnd(report) << '\n';
  if (report.contracts.size() > 1)
    os << "in all: " << summarise(report.coverage()) << '\n';
}
