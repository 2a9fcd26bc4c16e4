//===- Corrections.h - Writing the user's corrections into the IR ---------===//

#ifndef VETSC_LIB_TRIAGE_CORRECTIONS_H
#define VETSC_LIB_TRIAGE_CORRECTIONS_H

#include "lib/Input/Artifact.h"
#include "lib/Triage/Config.h"
#include "mlir/IR/BuiltinOps.h"

namespace vetsc {

/// Encodes a constructor's arguments, whose types are listed in `types`.
llvm::Expected<Bytes> encodeArguments(const Argument &arguments,
                                      llvm::StringRef types);

/// Adds the configured actions, roles and constructor arguments to the
/// contracts of `module`, which were lifted from `artifacts`. Binding keeps
/// what it finds there. Contracts that are not being vetted are passed over.
llvm::Error applyCorrections(mlir::ModuleOp module,
                             llvm::ArrayRef<Artifact> artifacts,
                             const Config &config);

} // namespace vetsc

#endif // VETSC_LIB_TRIAGE_CORRECTIONS_H
