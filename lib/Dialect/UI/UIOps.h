//===- UIOps.h - The ui dialect and its ops -------------------------------===//

#ifndef VETSC_LIB_DIALECT_UI_UIOPS_H
#define VETSC_LIB_DIALECT_UI_UIOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OpImplementation.h"

#include "lib/Dialect/UI/UIOpsDialect.h.inc"

#define GET_OP_CLASSES
#include "lib/Dialect/UI/UIOps.h.inc"

#endif // VETSC_LIB_DIALECT_UI_UIOPS_H
