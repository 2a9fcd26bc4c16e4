vetsc_add_library(VetscBatch
  Batch.cpp
  Journal.cpp
  Request.cpp
  Workers.cpp

  LINK
  VetscChain
  VetscTriage
)
