//===- Staging.h - the transactions behind a step of linked contracts -----===//

#ifndef VETSC_LIB_CHECK_STAGING_H
#define VETSC_LIB_CHECK_STAGING_H

#include "lib/Check/Script.h"

namespace vetsc {

struct Staging {
  /// The first is the one that the scene tells of.
  std::vector<WitnessStep> steps;
  /// Code that the next step has to install.
  std::map<std::string, Bytes> pendingCode;
};

/// What has to be sent for `scene`. A member's entry point goes to that member,
/// and the constructor also deploys the members that are deployed apart.
Staging stage(const Program &program, const Script &script, const Scene &scene);

} // namespace vetsc

#endif // VETSC_LIB_CHECK_STAGING_H
