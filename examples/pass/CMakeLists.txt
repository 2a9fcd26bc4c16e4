# An mlir-opt with a pass of its own on vetsc's evm dialect.
cmake_minimum_required(VERSION 3.25)
project(clock-opt LANGUAGES C CXX)

set(VETSC_GIT_URL "" CACHE STRING "Build vetsc from here, and use no installed one")
if(VETSC_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(vetsc GIT_REPOSITORY ${VETSC_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(vetsc)
else()
  find_package(vetsc 0.1 REQUIRED)
endif()

add_executable(clock-opt FindClock.cpp)
target_link_libraries(clock-opt PRIVATE vetsc::EVMDialect MLIROptLib)
