vetsc_add_tool(vetsc-opt
  Main.cpp

  LINK
  MLIROptLib
  MLIRTransforms
  VetscPasses
)
