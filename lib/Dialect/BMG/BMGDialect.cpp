//===- BMGDialect.cpp - The bmg dialect and its attributes ----------------===//

#include "lib/Dialect/BMG/BMGOps.h"
#include "lib/Dialect/BMG/Tags.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace vetsc::bmg;

#include "lib/Dialect/BMG/BMGDialect.cpp.inc"
#include "lib/Dialect/BMG/BMGEnums.cpp.inc"
#include "lib/Dialect/BMG/BMGInterfaces.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "lib/Dialect/BMG/BMGAttributes.cpp.inc"

void BMGDialect::initialize() {
  addAttributes<StepAttr>();
  addOperations<
#define GET_OP_LIST
#include "lib/Dialect/BMG/BMGOps.cpp.inc"
      >();
}

LogicalResult BMGDialect::verifyOperationAttribute(Operation *op,
                                                   NamedAttribute attribute) {
  if (attribute.getName() != tagsAttrName)
    return success();
  auto text = dyn_cast<StringAttr>(attribute.getValue());
  if (!text || !parseTags(text))
    return op->emitOpError("tags must be among \"")
           << formatTags(~Tags::None) << "\"";
  return success();
}
