vetsc_add_library(VetscInput
  AbiJson.cpp
  Artifact.cpp
  Hex.cpp
  Json.cpp
  Project.cpp
  ProjectFiles.cpp
  SourceMap.cpp
  SourceTree.cpp
  Sources.cpp
  Text.cpp

  LINK
  VetscEVM
  nlohmann_json::nlohmann_json
  simdjson::simdjson
)
