//===- EVMDialect.cpp - Registration, and the generated definitions -------===//

#include "lib/Dialect/EVM/EVMOps.h"
#include "lib/EVM/Arithmetic.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::evm;

static OpFoldResult foldArithmetic(ArithmeticOp op,
                                   ArrayRef<Attribute> operands) {
  SmallVector<Word, 3> words;
  for (Attribute operand : operands) {
    auto integer = dyn_cast_if_present<IntegerAttr>(operand);
    if (!integer)
      return {};
    words.emplace_back(integer.getValue());
  }
  return getWordAttr(op.getContext(), evaluate(op.getOpcode(), words));
}

#include "lib/Dialect/EVM/EVMDialect.cpp.inc"
#include "lib/Dialect/EVM/EVMEnums.cpp.inc"
#include "lib/Dialect/EVM/EVMInterfaces.cpp.inc"

#define GET_OP_CLASSES
#include "lib/Dialect/EVM/EVMOps.cpp.inc"

void EVMDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "lib/Dialect/EVM/EVMOps.cpp.inc"
      >();
}

Operation *EVMDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                           Type type, Location loc) {
  auto integer = dyn_cast<IntegerAttr>(value);
  if (!integer)
    return nullptr;
  return ConstantOp::create(builder, loc, type, Word(integer.getValue()));
}
