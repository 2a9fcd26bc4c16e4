vetsc_add_tool(vetsc-lsp-server
  Main.cpp

  LINK
  MLIRLspServerLib
  VetscPasses
)
