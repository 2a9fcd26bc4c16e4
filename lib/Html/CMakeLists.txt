file(READ Report.css style)
file(CONFIGURE OUTPUT Style.inc @ONLY
  CONTENT "constexpr char style[] = R\"css(@style@)css\";\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Report.css)

vetsc_add_library(VetscHtml
  Html.cpp
  Timeline.cpp

  LINK
  VetscInspect
  VetscReport
)
