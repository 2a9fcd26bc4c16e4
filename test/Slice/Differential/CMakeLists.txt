vetsc_add_tool(vetsc-bmg-diff Machine.cpp Main.cpp LINK VetscPasses)
