add_subdirectory(unit)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
file(GLOB_RECURSE tests RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS
  *.mlir *.test)
list(FILTER tests EXCLUDE REGEX "(^|/)Inputs/")
foreach(test IN LISTS tests)
  add_test(NAME ${test}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -v ${CMAKE_CURRENT_BINARY_DIR}/${test})
endforeach()
