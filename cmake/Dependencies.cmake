# Finds what vetsc links against. The installed package reads this file too.

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(simdjson REQUIRED GLOBAL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Gumbo REQUIRED IMPORTED_TARGET GLOBAL gumbo)
pkg_check_modules(Toml REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)
pkg_check_modules(TreeSitter REQUIRED IMPORTED_TARGET GLOBAL tree-sitter)
pkg_check_modules(Z3 REQUIRED IMPORTED_TARGET GLOBAL z3)

# Graphviz's plugins are linked, not searched for at run time.
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET GLOBAL libgvc)
foreach(plugin core dot_layout)
  find_library(Graphviz_${plugin} gvplugin_${plugin} REQUIRED PATH_SUFFIXES graphviz)
  target_link_libraries(PkgConfig::Graphviz INTERFACE ${Graphviz_${plugin}})
endforeach()

target_include_directories(MLIRSupport INTERFACE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
