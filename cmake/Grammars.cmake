# Compiles the tree-sitter grammars, whose makers publish them on npm.

set(VETSC_NODE_MODULES ${PROJECT_SOURCE_DIR}/node_modules CACHE PATH
  "The folder that holds the packages of package.json")
if(NOT EXISTS ${VETSC_NODE_MODULES}/tree-sitter-html)
  if(NOT VETSC_BUILD_TESTS)
    set(omit --omit=dev)
  endif()
  execute_process(COMMAND npm ci ${omit}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
endif()

add_library(VetscGrammars STATIC)
foreach(grammar html javascript typescript/typescript typescript/tsx)
  set(folder ${VETSC_NODE_MODULES}/tree-sitter-${grammar}/src)
  target_sources(VetscGrammars PRIVATE ${folder}/parser.c ${folder}/scanner.c)
  set_source_files_properties(${folder}/parser.c ${folder}/scanner.c
    PROPERTIES INCLUDE_DIRECTORIES ${folder})
endforeach()
target_compile_options(VetscGrammars PRIVATE -fPIC -O1 -w)
target_link_libraries(VetscGrammars PUBLIC PkgConfig::TreeSitter)
