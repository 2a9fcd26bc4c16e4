vetsc_add_library(VetscTriage
  Config.cpp
  Corrections.cpp
  Triage.cpp

  LINK
  PkgConfig::Toml
  VetscReport
)
