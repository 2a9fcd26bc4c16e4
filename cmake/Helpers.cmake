# The functions that declare vetsc's libraries, tools and generated code.

# Everything is position-independent, so that the plugin reuses the objects and
# one precompiled header serves libraries and tools alike.
add_compile_options(-fPIC -fno-semantic-interposition -ffunction-sections
  -fdata-sections -Wall -Wextra -Wno-missing-field-initializers
  $<$<BOOL:${VETSC_WERROR}>:-Werror>)
add_link_options(LINKER:--gc-sections LINKER:--as-needed)

# Include paths: headers are named from the root, and generated ones are exempt
# from warnings.
add_library(VetscHeaders INTERFACE)
target_include_directories(VetscHeaders INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/vetsc>)
target_include_directories(VetscHeaders SYSTEM INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}>)
target_compile_features(VetscHeaders INTERFACE cxx_std_20)
target_link_libraries(VetscHeaders INTERFACE MLIRSupport)

add_custom_target(vetsc-generated)

# vetsc_add_precompiled_header(NAME HEADER...)
function(vetsc_add_precompiled_header name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE VetscHeaders)
  target_precompile_headers(${name} PRIVATE ${ARGN})
  # Without a time in it, ccache can reuse the header and all that uses it.
  target_compile_options(${name} PRIVATE
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endfunction()

vetsc_add_precompiled_header(VetscPrecompiled cmake/Precompiled.h)
set(VETSC_PRECOMPILED VetscPrecompiled)

function(vetsc_configure_target name)
  target_link_libraries(${name} PUBLIC VetscHeaders ${ARGN})
  target_precompile_headers(${name} REUSE_FROM ${VETSC_PRECOMPILED})
  # The precompiled header puts MLIR's dump() methods into every object.
  target_link_libraries(${name} PRIVATE MLIRIR)
  add_dependencies(${name} vetsc-generated)
  vetsc_add_to_tidy(${name})
endfunction()

# vetsc_add_library(NAME SOURCE... [LINK LIBRARY...])
function(vetsc_add_library name)
  cmake_parse_arguments(ARG "" "" LINK ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  vetsc_configure_target(${name} ${ARG_LINK})
  set_property(GLOBAL APPEND PROPERTY VETSC_LIBRARIES ${name})
  # Other projects link VetscPasses as vetsc::Passes, however they got it.
  string(REGEX REPLACE "^Vetsc" "" short ${name})
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${short})
  add_library(vetsc::${short} ALIAS ${name})
endfunction()

# vetsc_add_tool(NAME SOURCE... [LINK LIBRARY...])
function(vetsc_add_tool name)
  cmake_parse_arguments(ARG "" "" LINK ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  vetsc_configure_target(${name} ${ARG_LINK})
endfunction()

# vetsc_tablegen(INPUT.td OUTPUT FLAG...)
# Writes OUTPUT into the build folder that mirrors the current one, before any
# library is compiled.
function(vetsc_tablegen input output)
  set(path ${CMAKE_CURRENT_BINARY_DIR}/${output})
  add_custom_command(OUTPUT ${path}
    COMMAND mlir-tblgen ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR}/${input}
      -I ${PROJECT_SOURCE_DIR} -I ${MLIR_INCLUDE_DIRS}
      --write-if-changed -o ${path} -d ${path}.d
    DEPENDS ${input} DEPFILE ${path}.d)
  file(RELATIVE_PATH target ${PROJECT_BINARY_DIR} ${path})
  string(MAKE_C_IDENTIFIER vetsc_${target} target)
  add_custom_target(${target} DEPENDS ${path})
  add_dependencies(vetsc-generated ${target})
endfunction()

# vetsc_tablegen_pair(INPUT.td STEM KIND [FLAG...])
# Generates STEM.h.inc and STEM.cpp.inc. KIND is dialect, op, enum, attrdef,
# typedef or op-interface.
function(vetsc_tablegen_pair input stem kind)
  vetsc_tablegen(${input} ${stem}.h.inc -gen-${kind}-decls ${ARGN})
  vetsc_tablegen(${input} ${stem}.cpp.inc -gen-${kind}-defs ${ARGN})
endfunction()
