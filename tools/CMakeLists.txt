# One folder a tool.
add_subdirectory(vetsc)
add_subdirectory(vetsc-opt)
add_subdirectory(vetsc-lsp-server)
add_subdirectory(vetsc-plugin)
add_subdirectory(vetsc-eval)

install(TARGETS vetsc vetsc-eval vetsc-lsp-server vetsc-opt)
