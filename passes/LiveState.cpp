//===- LiveState.cpp - Has witnesses start from a chain's state -----------===//

#include "lib/Chain/Snapshot.h"
#include "passes/Passes.h"

using namespace mlir;
using namespace vetsc;

namespace {
/// Runs a task on each contract that is named by its address. It is in no
/// textual pipeline, since that would show the node's URL.
class ChainPass : public PassWrapper<ChainPass, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ChainPass)
  using Task = llvm::Error (*)(evm::ContractOp, const Address &, Node &);

  ChainPass(Node &node, Task task) : node(node), task(task) {}

  StringRef getName() const override { return "ReadChain"; }

  void runOnOperation() override {
    for (auto contract : getOperation().getOps<evm::ContractOp>())
      if (std::optional<Address> address = parseAddress(contract.getName()))
        if (llvm::Error error = task(contract, *address, node)) {
          contract.emitError(llvm::toString(std::move(error)));
          return signalPassFailure();
        }
  }

private:
  Node &node;
  Task task;
};
} // namespace

std::unique_ptr<Pass> vetsc::createReadLiveState(Node &node) {
  return std::make_unique<ChainPass>(node, readLiveState);
}

std::unique_ptr<Pass> vetsc::createConfirmWitnesses(Node &node) {
  return std::make_unique<ChainPass>(node, confirmWitnesses);
}
