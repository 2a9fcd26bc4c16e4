cmake_minimum_required(VERSION 3.25)
project(vetsc VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Vets the business logic of DApps from their bytecode and UI")

option(VETSC_BUILD_TESTS "Build vetsc's tests" ${PROJECT_IS_TOP_LEVEL})
option(VETSC_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Graphviz's plugins and the shared MLIR are not on the loader's path.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME tools)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/StaticLLVM.cmake)
endif()
include(cmake/Grammars.cmake)
include(cmake/Tidy.cmake)
include(cmake/Helpers.cmake)

add_subdirectory(lib)
add_subdirectory(ui-extract)
add_subdirectory(passes)
add_subdirectory(tools)
include(cmake/Install.cmake)

if(VETSC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
