find_package(GTest REQUIRED)
include(GoogleTest)

# Optimising test bodies takes far longer than running them.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
vetsc_add_precompiled_header(VetscTestPrecompiled
  ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h <gmock/gmock.h> <gtest/gtest.h>)
target_link_libraries(VetscTestPrecompiled PRIVATE GTest::gmock)
set(VETSC_PRECOMPILED VetscTestPrecompiled)

add_library(VetscTestPaths STATIC Paths.cpp)
target_link_libraries(VetscTestPaths PUBLIC VetscHeaders)
target_compile_definitions(VetscTestPaths PRIVATE
  VETSC_SOURCE_DIR="${PROJECT_SOURCE_DIR}" VETSC_BUILD_DIR="${PROJECT_BINARY_DIR}")

# vetsc_add_unittest(NAME SOURCE... [LINK LIBRARY...])
function(vetsc_add_unittest name)
  add_executable(${name})
  cmake_parse_arguments(ARG "" "" LINK ${ARGN})
  target_sources(${name} PRIVATE ${ARG_UNPARSED_ARGUMENTS})
  # Without optimisation, the precompiled header refers to MLIR.
  vetsc_configure_target(${name} ${ARG_LINK} VetscTestPaths
    GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

add_subdirectory(Browser)
add_subdirectory(Eval)
add_subdirectory(EVM)
add_subdirectory(Solver)
add_subdirectory(Spec)
add_subdirectory(Witness)
vetsc_add_unittest(BatchTests Batch/WorkersTest.cpp LINK VetscBatch)
vetsc_add_unittest(DialectTests Dialect/PossibleBitsTest.cpp LINK VetscEVMDialect)
vetsc_add_unittest(InputTests Input/ArtifactTest.cpp Input/HexTest.cpp LINK VetscInput)
vetsc_add_unittest(TriageTests Triage/CorrectionsTest.cpp LINK VetscTriage)
vetsc_add_unittest(UITests UI/MeaningTest.cpp LINK VetscUIExtract)
