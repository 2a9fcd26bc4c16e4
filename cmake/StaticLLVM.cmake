# Debian's static MLIR libraries link the shared LLVM, and loading that takes
# longer than vetting a small contract. vetsc needs little of LLVM but Support.
# A project that includes vetsc may need more, so this is for our own build only.
get_directory_property(libraries IMPORTED_TARGETS)
list(FILTER libraries INCLUDE REGEX "^MLIR.")
foreach(library IN LISTS libraries)
  get_target_property(links ${library} INTERFACE_LINK_LIBRARIES)
  if(links)
    list(TRANSFORM links REPLACE "^LLVM$" LLVMSupport)
    set_target_properties(${library} PROPERTIES INTERFACE_LINK_LIBRARIES "${links}")
  endif()
endforeach()
target_link_libraries(MLIRIR INTERFACE LLVMRemarks)
target_link_libraries(MLIRLspServerLib INTERFACE LLVMSupportLSP)
target_link_libraries(MLIRPluginsLib INTERFACE MLIRPass)
