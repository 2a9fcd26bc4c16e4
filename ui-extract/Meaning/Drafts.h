//===- Drafts.h - Widgets whose meaning is still to be read ---------------===//

#ifndef VETSC_UI_EXTRACT_MEANING_DRAFTS_H
#define VETSC_UI_EXTRACT_MEANING_DRAFTS_H

#include "ui-extract/Meaning/Interpreter.h"

namespace vetsc::extract {

struct Draft {
  Widget widget;
  /// For each call: its function's name, then those of the handlers, in words.
  std::vector<std::vector<std::string>> names;
};

/// Gives widgets and fields their meanings. A button that does one of several
/// things, by the state of the page, becomes a widget for each.
std::vector<Widget> interpretAll(llvm::ArrayRef<Draft> drafts,
                                 const Interpreter &interpreter);

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_MEANING_DRAFTS_H
