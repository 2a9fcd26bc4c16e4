vetsc_add_library(VetscChain
  Addresses.cpp
  Node.cpp
  Snapshot.cpp

  LINK
  VetscHttp
  VetscLink
)
