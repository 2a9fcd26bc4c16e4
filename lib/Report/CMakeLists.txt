configure_file(Version.h.in Version.h @ONLY)
file(READ Report.css style)
file(CONFIGURE OUTPUT Style.inc @ONLY
  CONTENT "constexpr char style[] = R\"css(@style@)css\";\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Report.css)

vetsc_add_library(VetscReport
  Escape.cpp
  Foundry.cpp
  FromIR.cpp
  Html.cpp
  Json.cpp
  Messages.cpp
  Output.cpp
  Report.cpp
  Sarif.cpp
  Text.cpp
  Timeline.cpp

  LINK
  VetscBMGDialect
  VetscInput
  VetscSpec
  VetscUIDialect
  VetscWitness
)
