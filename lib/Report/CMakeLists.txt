configure_file(Version.h.in Version.h @ONLY)

vetsc_add_library(VetscReport
  Escape.cpp
  Foundry.cpp
  FromIR.cpp
  Json.cpp
  Messages.cpp
  Output.cpp
  Report.cpp
  Sarif.cpp
  Text.cpp

  LINK
  VetscBMGDialect
  VetscInput
  VetscSpec
  VetscUIDialect
  VetscWitness
)
