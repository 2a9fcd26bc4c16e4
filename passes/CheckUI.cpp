//===- CheckUI.cpp - Compares what widgets promise with what functions do -===//

#include "lib/Bind/Binder.h"
#include "lib/Dialect/UI/UIOps.h"
#include "passes/Passes.h"

namespace vetsc {
#define GEN_PASS_DEF_CHECKUI
#include "passes/Passes.h.inc"
} // namespace vetsc

using namespace mlir;
using namespace vetsc;

namespace {
/// A function that a widget calls, with the actions that its code performs.
struct Callee {
  bmg::TransitionOp transition;
  SmallVector<StringRef, 1> actions;
};

struct CheckUIPass : vetsc::impl::CheckUIBase<CheckUIPass> {
  void runOnOperation() override {
    verdicts.clear();
    for (auto widget : getOperation().getOps<ui::WidgetOp>())
      checkWidget(widget);
  }

  SmallVector<Callee> calleesOf(ui::WidgetOp widget) {
    SmallVector<Callee> callees;
    for (auto call : widget.getRecords().getOps<ui::CallOp>())
      if (auto contract = getOperation().lookupSymbol<evm::ContractOp>(
              call.getContractAttr()))
        for (auto transition : contract.getOps<bmg::TransitionOp>())
          if (isCallOf(call, transition)) {
            Callee &callee = callees.emplace_back(Callee{transition});
            for (auto action : contract.getOps<bmg::ActionOp>())
              if (action.getFunction() == transition.getSymName() &&
                  action.getAction() != "none")
                callee.actions.push_back(action.getAction());
          }
    return callees;
  }

  void checkWidget(ui::WidgetOp widget) {
    SmallVector<Callee> callees = calleesOf(widget);
    // The text ranks the readings, and the code confirms one.
    for (StringRef reading :
         widget.getCandidates().getAsValueRange<StringAttr>())
      for (const Callee &callee : callees)
        if (llvm::is_contained(callee.actions, reading)) {
          widget.setInferred(widget.getInferred() || !widget.getAction());
          widget.setAction(reading);
          return record(callee, widget, bmg::Outcome::Holds);
        }
    if (widget.getInferred() || !widget.getAction())
      return;
    // That no action was recognised does not show that there is none.
    for (const Callee &callee : callees)
      if (!callee.actions.empty())
        record(callee, widget, bmg::Outcome::Violated);
      else if (mayBeOf(callee.transition, widget.getAction()->split('.').first))
        record(callee, widget, bmg::Outcome::Unknown);
  }

  /// Whether the contract of `transition` is of `model`, or of none.
  static bool mayBeOf(bmg::TransitionOp transition, StringRef model) {
    auto actions = transition->getBlock()->getOps<bmg::ActionOp>();
    return actions.empty() || llvm::any_of(actions, [&](bmg::ActionOp action) {
             return action.getAction().split('.').first == model;
           });
  }

  /// A function keeps the gravest verdict of all its widgets.
  void record(Callee callee, ui::WidgetOp widget, bmg::Outcome outcome) {
    bmg::VerdictOp &verdict = verdicts[callee.transition];
    if (verdict && (verdict.getOutcome() == bmg::Outcome::Violated ||
                    outcome == bmg::Outcome::Holds))
      return;
    if (verdict)
      verdict.erase();
    std::string promise =
        ("\"" + widget.getText() + "\" promises " + *widget.getAction()).str();
    std::string message = "the function does what its widgets promise";
    if (outcome == bmg::Outcome::Violated)
      message = promise + ", but the function that it calls performs " +
                llvm::join(callee.actions, " and ");
    auto builder = OpBuilder::atBlockEnd(callee.transition->getBlock());
    verdict = bmg::VerdictOp::create(
        builder, callee.transition.getLoc(), callee.transition.getSymName(),
        "ui.consistent", outcome, "medium", message,
        outcome == bmg::Outcome::Unknown
            ? builder.getStringAttr(
                  promise + ", but no action was recognised in the function")
            : nullptr,
        builder.getArrayAttr({}), builder.getArrayAttr({}), nullptr);
  }

  llvm::DenseMap<Operation *, bmg::VerdictOp> verdicts;
};
} // namespace
