vetsc_add_tool(vetsc
  Analysis.cpp
  Batch.cpp
  Check.cpp
  Command.cpp
  Main.cpp

  LINK
  VetscBatch
  VetscPasses
  VetscTriage
)
