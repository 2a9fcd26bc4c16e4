//===- RecoverStorage.cpp - Replaces slots by variables -------------------===//

#include "lib/Dialect/BMG/BMGOps.h"
#include "lib/Storage/Storage.h"
#include "passes/Passes.h"

namespace vetsc {
#define GEN_PASS_DEF_RECOVERSTORAGE
#include "passes/Passes.h.inc"

namespace {
struct RecoverStoragePass : impl::RecoverStorageBase<RecoverStoragePass> {
  void runOnOperation() override { recoverStorage(getOperation()); }
};
} // namespace
} // namespace vetsc
