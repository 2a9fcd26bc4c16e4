vetsc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Vetsc)

vetsc_add_library(VetscPasses
  Pipeline.cpp

  LINK
  MLIRPass
)
