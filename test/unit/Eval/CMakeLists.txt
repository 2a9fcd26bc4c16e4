vetsc_add_unittest(VetscEvalTests
  AnswerTest.cpp

  LINK
  VetscEval
)
