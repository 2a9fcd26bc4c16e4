//===- Bind.cpp - Finds each function's actions, and the models' roles ----===//

#include "lib/Bind/RoleText.h"
#include "lib/Dialect/UI/UIOps.h"
#include "passes/Passes.h"
#include "passes/SpecFiles.h"

namespace vetsc {
#define GEN_PASS_DEF_BIND
#include "passes/Passes.h.inc"
} // namespace vetsc

using namespace mlir;
using namespace vetsc;

static void recordActions(Binder &binder, OpBuilder &builder) {
  for (const Performance &done : binder.performances())
    if (bmg::TransitionOp transition = done.function->transition();
        !binder.statedActions(*done.function))
      bmg::ActionOp::create(builder, transition.getLoc(),
                            transition.getSymName(), done.name());
}

static void recordRoles(Binder &binder, OpBuilder &builder) {
  llvm::SetVector<std::pair<Binding *, const Role *>> used;
  for (const Performance &done : binder.performances())
    for (const Rule &rule : done.binding->model.rules)
      if (rule.action() == done.action->name)
        for (const Role *role : done.binding->rolesIn(*rule.breach))
          used.insert({done.binding, role});
  for (auto [binding, role] : used) {
    std::string name = binding->model.name + "." + role->name;
    for (Term place : termsOf(binding->placeOf(*role)))
      if (std::string text = printRole(binder, place);
          !text.empty() && !binder.statedRole(name))
        bmg::RoleOp::create(builder, binder.program.contract.getLoc(), name,
                            text, describeEvidence(binder.facts, place));
  }
}

namespace {
struct BindPass : vetsc::impl::BindBase<BindPass> {
  using BindBase::BindBase;

  LogicalResult initialize(MLIRContext *context) override {
    return loadSpec(context, specFiles, spec);
  }

  void runOnOperation() override {
    evm::ContractOp contract = getOperation();
    Binder binder(*spec, contract, /*actionsAreListed=*/false);
    if (failed(binder.readCorrections()))
      return signalPassFailure();
    auto builder = OpBuilder::atBlockEnd(contract.getBody());
    recordActions(binder, builder);
    recordRoles(binder, builder);
  }

  std::shared_ptr<const Spec> spec;
};
} // namespace
