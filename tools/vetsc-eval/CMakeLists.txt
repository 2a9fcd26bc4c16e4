vetsc_add_tool(vetsc-eval
  Flags.cpp
  Main.cpp

  LINK
  VetscEval
)

# The tool looks for its data beside its own folder, in the build tree too.
set(data share/vetsc/eval)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${data})
foreach(path IN ITEMS lib/Eval/prompts.json test/Support/solc.mjs test/suite)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${path}
    ${PROJECT_BINARY_DIR}/${data}/${name} SYMBOLIC)
  if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${path})
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/${path} DESTINATION ${data})
  else()
    install(FILES ${PROJECT_SOURCE_DIR}/${path} DESTINATION ${data})
  endif()
endforeach()
