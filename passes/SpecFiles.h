//===- SpecFiles.h - The spec that a pass's `spec` option names -----------===//

#ifndef VETSC_PASSES_SPECFILES_H
#define VETSC_PASSES_SPECFILES_H

#include "lib/Spec/Spec.h"

#include "mlir/IR/Diagnostics.h"

namespace vetsc {

/// The built-in models, extended by `files`. Emits an error if one is wrong.
inline mlir::LogicalResult loadSpec(mlir::MLIRContext *context,
                                    llvm::ArrayRef<std::string> files,
                                    std::shared_ptr<const Spec> &spec) {
  if (files.empty()) {
    spec = {&Spec::builtin(), [](const Spec *) {}};
    return mlir::success();
  }
  llvm::Expected<Spec> loaded = Spec::load(files);
  if (!loaded)
    return emitError(mlir::UnknownLoc::get(context),
                     llvm::toString(loaded.takeError()));
  spec = std::make_shared<const Spec>(std::move(*loaded));
  return mlir::success();
}

} // namespace vetsc

#endif // VETSC_PASSES_SPECFILES_H
