//===- UIOps.cpp - The ui dialect and its ops -----------------------------===//

#include "lib/Dialect/UI/UIOps.h"

using namespace mlir;
using namespace vetsc::ui;

#include "lib/Dialect/UI/UIOpsDialect.cpp.inc"

#define GET_OP_CLASSES
#include "lib/Dialect/UI/UIOps.cpp.inc"

void UIDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "lib/Dialect/UI/UIOps.cpp.inc"
      >();
}

LogicalResult WidgetOp::verify() {
  if (getAction() && !llvm::is_contained(getCandidates(), getActionAttr()))
    return emitOpError("must promise one of the actions that it reads as");
  if (getInferred() && !getAction())
    return emitOpError("must promise an action to have inferred it");
  return success();
}

LogicalResult VerdictOp::verify() {
  if (!llvm::is_contained({"holds", "violated", "unknown"}, getVerdict()))
    return emitOpError("must say 'holds', 'violated' or 'unknown'");
  if (getVerdict() != "holds" && !getMessage())
    return emitOpError("must give a reason unless the rule holds");
  return success();
}
