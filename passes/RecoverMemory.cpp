//===- RecoverMemory.cpp - Turns memory and calldata into values ----------===//

#include "lib/Memory/Recovery.h"
#include "passes/Passes.h"

namespace vetsc {
#define GEN_PASS_DEF_RECOVERMEMORY
#include "passes/Passes.h.inc"
} // namespace vetsc

using namespace vetsc;

namespace {
struct RecoverMemoryPass : impl::RecoverMemoryBase<RecoverMemoryPass> {
  void runOnOperation() override { memory::recoverMemory(getOperation()); }
};
} // namespace
