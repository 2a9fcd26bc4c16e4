add_subdirectory(Lift/Differential)
add_subdirectory(Slice/Differential)
add_subdirectory(unit)
# libFuzzer comes with Clang.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_subdirectory(fuzz)
endif()

# The tests in Installed/ run the tools from here, and not from the build.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
add_test(NAME install
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(install PROPERTIES FIXTURES_SETUP installed)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
file(GLOB_RECURSE tests RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS
  *.mlir *.test)
list(FILTER tests EXCLUDE REGEX "(^|/)Inputs/")
foreach(test IN LISTS tests)
  add_test(NAME ${test}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -v ${CMAKE_CURRENT_BINARY_DIR}/${test})
endforeach()
list(FILTER tests INCLUDE REGEX ^Installed/)
if(tests)
  set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED installed)
endif()
