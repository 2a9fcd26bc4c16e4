# Read by find_package(vetsc). The project must enable C as well as C++, as LLVM's
# own package needs it.
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/vetscTargets.cmake)
