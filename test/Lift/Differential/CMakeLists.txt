vetsc_add_tool(vetsc-lift-diff Follower.cpp Generator.cpp Main.cpp
  LINK MLIRTransforms VetscLift VetscMemory)
