//===- FindClock.cpp - Points at the functions that depend on the time ----===//

#include "lib/Dialect/EVM/EVMOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;
using namespace vetsc;

namespace {
struct FindClock : PassWrapper<FindClock, OperationPass<evm::ContractOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FindClock)

  StringRef getArgument() const override { return "find-clock"; }

  void runOnOperation() override {
    for (auto function : getOperation().getOps<evm::FuncOp>())
      function.walk([&](evm::EnvOp env) {
        if (env.getOpcode() == Opcode::Timestamp)
          emitRemark(env.getLoc())
              << function.getSymName() << " reads the clock";
      });
    markAllAnalysesPreserved();
  }
};
} // namespace

int main(int argc, char **argv) {
  DialectRegistry registry;
  registry.insert<evm::EVMDialect>();
  PassRegistration<FindClock>();
  return asMainReturnCode(MlirOptMain(argc, argv, "clock-opt", registry));
}
