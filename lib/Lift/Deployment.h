//===- Deployment.h - What a constructor deploys --------------------------===//

#ifndef VETSC_LIB_LIFT_DEPLOYMENT_H
#define VETSC_LIB_LIFT_DEPLOYMENT_H

#include "lib/Lift/Ssa.h"

namespace vetsc::lift {

struct Deployment {
  /// A part of the creation code.
  BytesRef runtime;
  Immutables immutables;
  /// The size of the creation code without any arguments that are appended.
  size_t creationSize = 0;
  /// Whether what is deployed is always `runtime`, but for its immutables.
  bool isFixed = true;
};

/// Code is creation code if, whenever it succeeds with no input, it returns a
/// part of itself. If `function` does, this rewrites it to set the immutables
/// and stop instead.
std::optional<Deployment> extractDeployment(const Program &program,
                                            SsaFunction &function);

} // namespace vetsc::lift

#endif // VETSC_LIB_LIFT_DEPLOYMENT_H
