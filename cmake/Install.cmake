# What `cmake --install` and CPack put beside the tools: the libraries with their
# headers and CMake package, the spec files, the manual and the examples.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/vetsc)
get_property(libraries GLOBAL PROPERTY VETSC_LIBRARIES)
install(TARGETS VetscHeaders VetscGrammars ${libraries} EXPORT vetsc COMPONENT dev)
install(EXPORT vetsc NAMESPACE vetsc:: FILE vetscTargets.cmake
  DESTINATION ${package_dir} COMPONENT dev)
write_basic_package_version_file(vetscConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES cmake/vetscConfig.cmake cmake/Dependencies.cmake
  ${PROJECT_BINARY_DIR}/vetscConfigVersion.cmake
  DESTINATION ${package_dir} COMPONENT dev)

install(DIRECTORY lib passes ui-extract ${PROJECT_BINARY_DIR}/lib
    ${PROJECT_BINARY_DIR}/passes
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/vetsc COMPONENT dev
  FILES_MATCHING REGEX "\\.(h|def|td|h\\.inc)$" PATTERN CMakeFiles EXCLUDE)
install(DIRECTORY lib/Spec/ DESTINATION ${CMAKE_INSTALL_DATADIR}/vetsc/specs
  FILES_MATCHING PATTERN *.vspec)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/vetsc)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The vetsc project")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
  # Only the libraries and the plugin need LLVM, so they are a package apart.
  set(CPACK_DEB_COMPONENT_INSTALL ON)
  set(CPACK_DEBIAN_TOOLS_PACKAGE_NAME vetsc)
  # curl is loaded on first use, so the linker has no record of it.
  set(CPACK_DEBIAN_TOOLS_PACKAGE_DEPENDS libcurl4)
  set(CPACK_DEBIAN_TOOLS_PACKAGE_SUGGESTS chromium)
  set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "libcrypto++-dev, libcurl4-openssl-dev, \
libgraphviz-dev, libgumbo-dev, libmlir-22-dev, libsimdjson-dev, \
libtomlplusplus-dev, libtree-sitter-dev, libz3-dev, libzstd-dev, llvm-22-dev, \
mlir-22-tools, nlohmann-json3-dev, pkgconf, zlib1g-dev")
  include(CPack)
endif()
