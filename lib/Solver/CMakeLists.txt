vetsc_add_library(VetscSolver
  Arithmetic.cpp
  Logic.cpp
  Printer.cpp
  Rewriter.cpp
  Solver.cpp
  Term.cpp

  LINK
  PkgConfig::Z3
  VetscEVM
)
