//===- BMGOps.h - The bmg dialect -----------------------------------------===//

#ifndef VETSC_LIB_DIALECT_BMG_BMGOPS_H
#define VETSC_LIB_DIALECT_BMG_BMGOPS_H

#include "lib/Dialect/EVM/EVMOps.h"

#include "mlir/Interfaces/InferTypeOpInterface.h"

#include "lib/Dialect/BMG/BMGDialect.h.inc"
#include "lib/Dialect/BMG/BMGEnums.h.inc"
#include "lib/Dialect/BMG/BMGInterfaces.h.inc"

#define GET_ATTRDEF_CLASSES
#include "lib/Dialect/BMG/BMGAttributes.h.inc"

#define GET_OP_CLASSES
#include "lib/Dialect/BMG/BMGOps.h.inc"

#endif // VETSC_LIB_DIALECT_BMG_BMGOPS_H
