vetsc_add_library(VetscLift
  Deployment.cpp
  Dispatcher.cpp
  Emitter.cpp
  Evaluator.cpp
  Explorer.cpp
  FlowGraph.cpp
  Input.cpp
  KnownMemory.cpp
  Lifter.cpp
  Mutability.cpp
  Names.cpp
  Program.cpp
  Ssa.cpp
  Survey.cpp
  Terms.cpp
  LINK VetscEVMDialect VetscInput)
