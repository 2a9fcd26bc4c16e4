vetsc_add_tool(vetsc
  Command.cpp
  Main.cpp

  LINK
  VetscPasses
  VetscReport
)
set_property(SOURCE Main.cpp PROPERTY
  COMPILE_DEFINITIONS VETSC_VERSION="${PROJECT_VERSION}")
