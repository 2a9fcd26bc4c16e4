# What `cmake --install` and CPack put beside the tools: the libraries with their
# headers and CMake package, the spec files, the manual and the examples.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/vetsc)
get_property(libraries GLOBAL PROPERTY VETSC_LIBRARIES)
install(TARGETS VetscHeaders VetscGrammars ${libraries} EXPORT vetsc)
install(EXPORT vetsc NAMESPACE vetsc:: FILE vetscTargets.cmake
  DESTINATION ${package_dir})
write_basic_package_version_file(vetscConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES cmake/vetscConfig.cmake cmake/Dependencies.cmake
  ${PROJECT_BINARY_DIR}/vetscConfigVersion.cmake DESTINATION ${package_dir})

install(DIRECTORY lib passes ui-extract ${PROJECT_BINARY_DIR}/lib
    ${PROJECT_BINARY_DIR}/passes
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/vetsc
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
  # It is loaded on first use, so the linker has no record of it.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libcurl4)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "chromium, libmlir-22-dev, mlir-22-tools")
  set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
  include(CPack)
endif()
