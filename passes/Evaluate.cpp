//===- Evaluate.cpp - Shows what spec expressions give on a contract ------===//

#include "lib/Bind/RoleText.h"
#include "passes/Passes.h"
#include "passes/SpecFiles.h"

namespace vetsc {
#define GEN_PASS_DEF_EVALUATE
#include "passes/Passes.h.inc"
} // namespace vetsc

using namespace mlir;
using namespace vetsc;

static std::string describe(const Item &item) {
  constexpr llvm::StringLiteral kinds[] = {"load", "store", "require",
                                           "pay",  "move",  "call"};
  std::string text = item.text.str();
  if (item.function && (item.effect || !item.term))
    text = item.function->transition()
               ? displayName(item.function->transition())
               : "constructor";
  if (item.effect)
    text += (": " + kinds[static_cast<size_t>(item.effect->kind)] + " ").str();
  if (item.term)
    text += toString(item.term);
  if (item.effect && item.effect->kind == Effect::Kind::Store)
    text += " = " + toString(item.effect->value);
  if (item.effect && item.effect->to)
    text += " to " + toString(item.effect->to);
  return text;
}

namespace {
struct EvaluatePass : vetsc::impl::EvaluateBase<EvaluatePass> {
  using EvaluateBase::EvaluateBase;

  LogicalResult initialize(MLIRContext *context) override {
    if (failed(loadSpec(context, specFiles, spec)))
      return failure();
    auto fail = [&](const Twine &message) {
      return emitError(UnknownLoc::get(context), message);
    };
    model = findByName(spec->models, modelName);
    if (!model)
      return fail("there is no model '" + modelName.getValue() + "'");
    if (llvm::Error error = parseSpecExpression(text, "expr").moveInto(expr))
      return fail(toString(std::move(error)));
    if (llvm::Error error = spec->verify(*model, *expr))
      return fail(toString(std::move(error)));
    return success();
  }

  void runOnOperation() override {
    Binder binder(*spec, getOperation(), /*actionsAreListed=*/false);
    if (failed(binder.readCorrections()))
      return signalPassFailure();
    for (const Item &item : binder.bindingOf(*model).evaluate(*expr))
      emitRemark(item.effect ? item.effect->op->getLoc()
                             : getOperation().getLoc(),
                 describe(item));
    markAllAnalysesPreserved();
  }

  std::shared_ptr<const Spec> spec;
  const Model *model = nullptr;
  ExprRef expr;
};
} // namespace
