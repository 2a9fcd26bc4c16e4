vetsc_add_tool(vetsc
  Analysis.cpp
  Batch.cpp
  Check.cpp
  Command.cpp
  Inspect.cpp
  Main.cpp
  Watchdog.cpp

  LINK
  VetscBatch
  VetscHtml
  VetscInspect
  VetscPasses
  VetscTriage
)
