vetsc_add_library(VetscWitness
  Replayer.cpp
  Tokens.cpp
  Witness.cpp
  WitnessJson.cpp

  LINK
  VetscEVM
)
