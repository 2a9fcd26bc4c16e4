//===- Explorer.h - Operates every control of a running page --------------===//

#ifndef VETSC_UI_EXTRACT_BROWSER_EXPLORER_H
#define VETSC_UI_EXTRACT_BROWSER_EXPLORER_H

#include "ui-extract/Browser/Tab.h"

namespace vetsc::browser {

/// What a form field held. A date is in milliseconds.
struct Entry {
  std::string label, value;
};

/// A control that was operated, and the transactions that followed.
struct Operation {
  /// The same for the rows of a list, and for the pages of each item.
  std::string identity;
  std::string label, route;
  /// The page just before, with the control marked.
  std::string html;
  std::vector<Entry> entries;
  /// The time on the chain.
  Word now;
  std::vector<Captured> transactions;
};

struct Exploration {
  std::vector<Operation> operations;
  /// The labels of controls that were seen and could never be operated.
  std::vector<std::string> unreached;
  /// Transactions that no control led to.
  std::vector<Captured> unprompted;
  size_t controls = 0;
  /// Why the exploration ended early, or nothing.
  std::string failure;
};

Exploration explore(Tab &tab, Wallet &wallet, Scenes &scenes);

} // namespace vetsc::browser

#endif // VETSC_UI_EXTRACT_BROWSER_EXPLORER_H
