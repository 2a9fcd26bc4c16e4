vetsc_add_library(VetscSymbolic
  Calls.cpp
  Executor.cpp
  StepInputs.cpp
  Loops.cpp
  Program.cpp
  State.cpp
  Step.cpp
  Tokens.cpp
  Words.cpp

  LINK
  VetscBMGDialect
  VetscSolver
)
