//===- Pipeline.cpp - The passes from lifted code to findings -------------===//

#include "passes/Pipeline.h"

#include "passes/Passes.h"

void vetsc::registerPasses() { registerVetscPasses(); }
