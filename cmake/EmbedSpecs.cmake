# Writes the spec files FILES, below ROOT, to OUTPUT as C++ initialisers.
set(text "")
foreach(name IN LISTS FILES)
  file(READ "${ROOT}/${name}" content)
  string(APPEND text "{\"${name}\", R\"vspec(${content})vspec\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "${text}")
