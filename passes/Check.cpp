//===- Check.cpp - Gives each rule of each action its verdict -------------===//

#include "lib/Check/Checker.h"
#include "passes/Passes.h"
#include "passes/SpecFiles.h"

namespace vetsc {
#define GEN_PASS_DEF_CHECK
#include "passes/Passes.h.inc"
} // namespace vetsc

using namespace mlir;
using namespace vetsc;

namespace {
struct CheckPass : vetsc::impl::CheckBase<CheckPass> {
  using CheckBase::CheckBase;

  LogicalResult initialize(MLIRContext *context) override {
    return loadSpec(context, specFiles, spec);
  }

  void runOnOperation() override {
    evm::ContractOp contract = getOperation();
    for (Operation &op : llvm::make_early_inc_range(*contract.getBody()))
      if (isa<bmg::VerdictOp>(op))
        op.erase();
    if (contract.getOps<bmg::ActionOp>().empty())
      return;
    Binder binder(*spec, contract, /*actionsAreListed=*/true);
    if (failed(binder.readCorrections()))
      return signalPassFailure();
    checkContract(binder, {strict, depth, timeout, randomRuns});
  }

  std::shared_ptr<const Spec> spec;
};
} // namespace
