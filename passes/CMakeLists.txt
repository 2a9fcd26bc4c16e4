vetsc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Vetsc)

vetsc_add_library(VetscPasses
  AttachUI.cpp
  Bind.cpp
  Check.cpp
  CheckUI.cpp
  Evaluate.cpp
  FrontEndTargets.cpp
  Link.cpp
  LiveState.cpp
  MarkTxProperties.cpp
  Pipeline.cpp
  RecoverMemory.cpp
  RecoverStorage.cpp
  Slice.cpp
  ReportFindings.cpp

  LINK
  MLIRPass
  VetscSlice
  VetscStorage
  VetscBMGDialect
  VetscCheck
  VetscInput
  VetscLift
  VetscChain
  VetscLink
  VetscMemory
  VetscReport
  VetscUIDialect
  VetscUIExtract
)
