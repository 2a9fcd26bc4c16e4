//===- Slice.cpp - Reduces a contract to its business model graph ---------===//

#include "lib/Slice/Slice.h"

#include "lib/Slice/Emitter.h"
#include "lib/Slice/Liveness.h"
#include "lib/Slice/Predication.h"
#include "lib/Slice/Translator.h"
#include "mlir/IR/Threading.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::slice;

/// Whether `function` is declared to change nothing, and indeed does not.
static bool isGetter(evm::FuncOp function) {
  if (function.getMutability() > evm::Mutability::View ||
      function.getKind() == evm::EntryKind::Constructor)
    return false;
  Changes changes;
  for (Operation &op : function.getBody().getOps())
    addChanges(&op, changes);
  return !changes.everything && changes.variables.empty();
}

static bmg::TransitionOp createTransition(evm::FuncOp function) {
  OpBuilder builder(function);
  auto transition = bmg::TransitionOp::create(
      builder, function.getLoc(), function.getSymNameAttr(),
      function.getKindAttr(), function.getMutabilityAttr(),
      function.getSelectorAttr(), function.getSignatureAttr(),
      function.getArgumentsAttr());
  transition->setDiscardableAttrs(function->getDiscardableAttrDictionary());
  // These only served to name variables.
  transition->removeDiscardableAttr("outputs");
  transition->removeDiscardableAttr("strings");
  transition.getBodyRegion().emplaceBlock();
  return transition;
}

void vetsc::sliceContract(evm::ContractOp contract) {
  Variables variables;
  for (auto var : contract.getOps<bmg::VarOp>())
    variables[FlatSymbolRefAttr::get(var)] = var;
  SmallVector<std::pair<evm::FuncOp, bmg::TransitionOp>> entries;
  for (auto function : contract.getOps<evm::FuncOp>())
    entries.emplace_back(function, createTransition(function));

  parallelForEach(contract.getContext(), entries, [&](auto entry) {
    auto [function, transition] = entry;
    if (isGetter(function))
      return;
    Graph graph;
    predicate(function, variables, graph);
    markSlice(graph);
    emit(graph, transition);
  });

  for (Operation &op : llvm::make_early_inc_range(*contract.getBody()))
    if (isa<evm::FuncOp, evm::HelperOp>(op))
      op.erase();
}
