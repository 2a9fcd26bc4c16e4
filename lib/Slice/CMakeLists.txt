vetsc_add_library(VetscSlice
  Clocks.cpp
  Clearing.cpp
  ControlFlow.cpp
  Counters.cpp
  Emitter.cpp
  Graph.cpp
  Liveness.cpp
  Logic.cpp
  Overflow.cpp
  Predication.cpp
  Slice.cpp
  State.cpp
  Translator.cpp
  LINK VetscBMGDialect MLIRAnalysis)
