//===- FrontEndTargets.cpp - Contracts, as a front end sees them ----------===//

#include "passes/FrontEndTargets.h"

using namespace mlir;
using namespace vetsc;

static AbiFunction describe(bmg::TransitionOp transition) {
  using Kind = AbiFunction::Kind;
  AbiFunction function{
      .kind = transition.getSelector() ? Kind::Function
              : transition.getKind() == evm::EntryKind::Receive
                  ? Kind::Receive
                  : Kind::Fallback,
      .name = transition.getSignature().value_or("").split('(').first.str(),
      .mutability = evm::stringifyMutability(transition.getMutability()).str(),
      .selector = transition.getSelector().value_or(0)};
  for (const AbiType &type : parametersOf(transition).elements)
    function.inputs.push_back({.type = type.str()});
  return function;
}

std::vector<extract::Target> vetsc::frontEndTargets(ModuleOp module) {
  std::vector<extract::Target> targets;
  for (auto contract : module.getOps<evm::ContractOp>()) {
    extract::Target &target = targets.emplace_back(contract.getSymName().str());
    if (ArrayAttr paths = contract.getArtifactsAttr())
      for (StringRef path : paths.getAsValueRange<StringAttr>())
        target.paths.push_back(path.str());
    for (auto transition : contract.getOps<bmg::TransitionOp>())
      if (transition.getKind() != evm::EntryKind::Constructor)
        target.functions.push_back(describe(transition));
  }
  return targets;
}
