# One folder a dialect.
add_subdirectory(UI)
