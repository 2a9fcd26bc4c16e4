# The target `tidy`, which runs clang-tidy on the files that were compiled since
# they last passed.

find_program(VETSC_CLANG_TIDY clang-tidy-22)
if(PROJECT_IS_TOP_LEVEL AND VETSC_CLANG_TIDY)
  add_custom_target(tidy)
endif()

function(vetsc_add_to_tidy name)
  if(NOT (PROJECT_IS_TOP_LEVEL AND VETSC_CLANG_TIDY))
    return()
  endif()
  get_target_property(sources ${name} SOURCES)
  list(FILTER sources INCLUDE REGEX "^[^/.].*\\.cpp$")
  foreach(source IN LISTS sources)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/${source}.o)
    add_custom_command(OUTPUT ${object}.tidy
      COMMAND ${VETSC_CLANG_TIDY} --quiet -p ${PROJECT_BINARY_DIR}
        --extra-arg=-fno-caret-diagnostics ${CMAKE_CURRENT_SOURCE_DIR}/${source}
      COMMAND ${CMAKE_COMMAND} -E touch ${object}.tidy
      DEPENDS ${object} ${PROJECT_SOURCE_DIR}/.clang-tidy
      COMMENT "Linting ${source} of ${name}")
    list(APPEND stamps ${object}.tidy)
  endforeach()
  add_custom_target(tidy-${name} DEPENDS ${stamps})
  add_dependencies(tidy tidy-${name})
endfunction()
