set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)

# vetsc_add_fuzzer(NAME [LINK LIBRARY...])
# Builds fuzz-NAME from NAME.cpp. `./dev fuzz NAME` searches with it; the test
# runs it on the seeds and the past faults in Inputs/NAME.
function(vetsc_add_fuzzer name)
  cmake_parse_arguments(ARG "" "" LINK ${ARGN})
  add_executable(fuzz-${name} ${name}.cpp)
  vetsc_configure_target(fuzz-${name} ${ARG_LINK})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  file(GLOB inputs CONFIGURE_DEPENDS Inputs/${name}/*)
  add_test(NAME fuzz/${name} COMMAND fuzz-${name} -runs=1 ${inputs})
endfunction()

vetsc_add_fuzzer(Artifact LINK VetscInput)
vetsc_add_fuzzer(Config LINK VetscTriage)
vetsc_add_fuzzer(FrontEnd LINK VetscUIExtract)
vetsc_add_fuzzer(Hex LINK VetscInput)
vetsc_add_fuzzer(Lifter LINK VetscLift)
vetsc_add_fuzzer(Spec LINK VetscSpec)
