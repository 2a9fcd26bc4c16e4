//===- Timeline.h - Who holds what after each step of a witness -----------===//

#ifndef VETSC_LIB_HTML_TIMELINE_H
#define VETSC_LIB_HTML_TIMELINE_H

#include "lib/Report/Report.h"

namespace vetsc {

struct Timeline {
  struct Row {
    std::string story;
    /// Seconds since the deployment.
    Word elapsed;
    /// The contract's ether.
    Word held;
    /// For each account, what it has gained so far; a loss is in two's
    /// complement.
    std::vector<Word> gains;
  };

  /// The named accounts whose ether changes.
  std::vector<std::string> accounts;
  /// The first is the deployment.
  std::vector<Row> rows;

  static llvm::Expected<Timeline> replay(const ContractReport &contract,
                                         const Witness &witness);
};

} // namespace vetsc

#endif // VETSC_LIB_HTML_TIMELINE_H
