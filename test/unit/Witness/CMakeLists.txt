vetsc_add_unittest(VetscWitnessTests
  DifferentialTest.cpp
  ReplayerTest.cpp

  LINK
  VetscWitness
)
