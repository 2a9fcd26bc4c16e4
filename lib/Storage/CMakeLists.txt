vetsc_add_library(VetscStorage
  Bounds.cpp
  Fields.cpp
  Layout.cpp
  Names.cpp
  PackedArrays.cpp
  Pieces.cpp
  Preimages.cpp
  Resolver.cpp
  Rewriter.cpp
  Storage.cpp
  StringRewriter.cpp
  Strings.cpp
  Uses.cpp
  Web.cpp
  LINK VetscBMGDialect)
