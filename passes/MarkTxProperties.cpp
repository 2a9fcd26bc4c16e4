//===- MarkTxProperties.cpp - Tags what a transaction brings with it ------===//

#include "lib/Dialect/BMG/BMGOps.h"
#include "lib/Dialect/BMG/Tags.h"
#include "passes/Passes.h"

namespace vetsc {
#define GEN_PASS_DEF_MARKTXPROPERTIES
#include "passes/Passes.h.inc"

/// Whether the sender of a transaction, or its block, decides the value of
/// `op`.
static bool isTransactionProperty(mlir::Operation &op) {
  if (auto env = mlir::dyn_cast<evm::EnvOp>(op))
    return env.getOpcode() != Opcode::Address;
  if (auto query = mlir::dyn_cast<evm::QueryOp>(op))
    return query.getOpcode() == Opcode::BlockHash;
  return mlir::isa<evm::ArgOp>(op);
}

namespace {
struct MarkTxPropertiesPass : impl::MarkTxPropertiesBase<MarkTxPropertiesPass> {
  void runOnOperation() override {
    bmg::Tagger tagger;
    for (auto function : getOperation().getOps<evm::FuncOp>())
      for (mlir::Block &block : function.getBody())
        for (mlir::Operation &op : block)
          if (isTransactionProperty(op))
            tagger.set(&op, bmg::Tags::TransactionProperty);
    markAllAnalysesPreserved();
  }
};
} // namespace
} // namespace vetsc
