vetsc_add_library(VetscCheck
  Candidates.cpp
  Checker.cpp
  Monitor.cpp
  Observer.cpp
  Prover.cpp
  RealStep.cpp
  Rehearsal.cpp
  Script.cpp
  Search.cpp
  SearchInputs.cpp
  Story.cpp

  LINK
  VetscBind
  VetscWitness
)
