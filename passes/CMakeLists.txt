vetsc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Vetsc)

vetsc_add_library(VetscPasses
  Pipeline.cpp
  RecoverMemory.cpp
  ReportFindings.cpp

  LINK
  MLIRPass
  VetscBMGDialect
  VetscInput
  $<TARGET_NAME_IF_EXISTS:VetscLift>
  VetscMemory
  VetscReport
  VetscUIDialect
)
if(NOT TARGET VetscLift)
  target_link_options(VetscPasses INTERFACE LINKER:--unresolved-symbols=ignore-all)
endif()
