vetsc_add_tool(vetsc
  Analysis.cpp
  Batch.cpp
  Check.cpp
  Command.cpp
  Inspect.cpp
  Main.cpp
  UI.cpp
  Watchdog.cpp
  WidgetList.cpp

  LINK
  VetscBatch
  VetscHtml
  VetscInspect
  VetscPasses
  VetscTriage
)
