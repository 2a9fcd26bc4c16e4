vetsc_add_unittest(VetscSpecTests
  SpecTest.cpp

  LINK
  VetscSpec
)
