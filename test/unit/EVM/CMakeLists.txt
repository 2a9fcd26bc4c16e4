vetsc_add_unittest(VetscEVMTests
  AbiTest.cpp
  InterpreterTest.cpp
  WordTest.cpp

  LINK
  VetscEVM
)
