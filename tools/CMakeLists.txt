# One folder a tool.
add_subdirectory(vetsc)
add_subdirectory(vetsc-opt)
