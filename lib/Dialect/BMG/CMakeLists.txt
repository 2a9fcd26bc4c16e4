vetsc_tablegen_pair(BMGDialect.td BMGDialect dialect)
vetsc_tablegen_pair(BMGDialect.td BMGAttributes attrdef --attrdefs-dialect=bmg)
vetsc_tablegen_pair(BMGDialect.td BMGInterfaces op-interface)
vetsc_tablegen_pair(ResultOps.td BMGEnums enum)
vetsc_tablegen_pair(BMGOps.td BMGOps op)

vetsc_add_library(VetscBMGDialect BMGDialect.cpp BMGOps.cpp LiveState.cpp Tags.cpp Variables.cpp
  LINK VetscEVMDialect MLIRInferTypeOpInterface)
