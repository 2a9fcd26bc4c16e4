//===- Slice.cpp - Replaces functions by transitions ----------------------===//

#include "lib/Slice/Slice.h"

#include "lib/Dialect/BMG/BMGOps.h"
#include "passes/Passes.h"

namespace vetsc {
#define GEN_PASS_DEF_SLICE
#include "passes/Passes.h.inc"

namespace {
struct SlicePass : impl::SliceBase<SlicePass> {
  void runOnOperation() override { sliceContract(getOperation()); }
};
} // namespace
} // namespace vetsc
