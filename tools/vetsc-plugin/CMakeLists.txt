add_library(VetscPlugin MODULE Plugin.cpp)
set_target_properties(VetscPlugin PROPERTIES PREFIX "")
# The plugin must share mlir-opt's copy of MLIR. With the shared libraries first
# on the link line, nothing is taken from the static ones.
vetsc_configure_target(VetscPlugin MLIR LLVM VetscPasses)
install(TARGETS VetscPlugin DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT dev)
