vetsc_add_unittest(VetscSolverTests
  TermTest.cpp

  LINK
  VetscSolver
)
