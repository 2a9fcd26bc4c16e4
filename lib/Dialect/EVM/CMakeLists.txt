vetsc_tablegen_pair(EVMBase.td EVMDialect dialect)
vetsc_tablegen_pair(EVMInterfaces.td EVMInterfaces op-interface)
vetsc_tablegen_pair(EVMOps.td EVMEnums enum)
vetsc_tablegen_pair(EVMOps.td EVMOps op)

vetsc_add_library(VetscEVMDialect
  Canonicalization.cpp
  EVMDialect.cpp
  EVMOps.cpp
  FoldingBuilder.cpp
  Gas.cpp
  Locations.cpp
  Simplifier.cpp
  Syntax.cpp
  LINK VetscEVM MLIRControlFlowInterfaces MLIRIR MLIRSideEffectInterfaces)
