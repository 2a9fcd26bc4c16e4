vetsc_add_library(VetscFacts
  Deadlines.cpp
  Facts.cpp
  Flows.cpp
  Keys.cpp
  Phases.cpp
  Trust.cpp

  LINK
  VetscSymbolic
)
