# One folder a dialect.
add_subdirectory(EVM)
add_subdirectory(UI)
add_subdirectory(BMG)
