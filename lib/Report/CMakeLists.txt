vetsc_add_library(VetscReport
  Escape.cpp
  FromIR.cpp
  Json.cpp
  Messages.cpp
  Report.cpp
  Text.cpp

  LINK
  VetscBMGDialect
  VetscInput
  VetscSpec
  VetscUIDialect
  VetscWitness
)
