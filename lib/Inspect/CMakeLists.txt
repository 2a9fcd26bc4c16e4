vetsc_add_library(VetscInspect
  Dot.cpp
  Json.cpp
  Listing.cpp
  Notation.cpp
  Placement.cpp
  Svg.cpp
  Text.cpp

  LINK
  PkgConfig::Graphviz
  VetscBMGDialect
  VetscReport
)
