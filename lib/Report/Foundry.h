//===- Foundry.h - Witnesses as Foundry tests -----------------------------===//

#ifndef VETSC_LIB_REPORT_FOUNDRY_H
#define VETSC_LIB_REPORT_FOUNDRY_H

#include "lib/Report/Report.h"

namespace vetsc {

struct FoundryTest {
  std::string fileName;
  /// Solidity that needs no library, and passes if the breach happens.
  std::string source;
};

/// The test for a verdict that has a witness.
llvm::Expected<FoundryTest> makeFoundryTest(const VerdictRef &ref);

} // namespace vetsc

#endif // VETSC_LIB_REPORT_FOUNDRY_H
