file(GLOB specs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  models/*.vspec words/*.vspec)
set(embed "${PROJECT_SOURCE_DIR}/cmake/EmbedSpecs.cmake")
add_custom_command(OUTPUT Embedded.inc
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${CMAKE_CURRENT_SOURCE_DIR}"
          "-DFILES=${specs}" -DOUTPUT=Embedded.inc -P "${embed}"
  DEPENDS ${specs} "${embed}"
  VERBATIM)

vetsc_add_library(VetscSpec
  Embedded.inc
  Catalogue.cpp
  ExprParser.cpp
  Lexer.cpp
  Parser.cpp
  Spec.cpp
  Verifier.cpp
)
