# One folder a library. Each may use only those above it.
add_subdirectory(EVM)
add_subdirectory(Input)
add_subdirectory(Witness)
add_subdirectory(Dialect)
add_subdirectory(Spec)
add_subdirectory(Report)
add_subdirectory(Solver)
add_subdirectory(Symbolic)
