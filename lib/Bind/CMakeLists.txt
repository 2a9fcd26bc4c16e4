vetsc_add_library(VetscBind
  Binder.cpp
  Binding.cpp
  CodePrimitives.cpp
  Item.cpp
  Observables.cpp
  RoleText.cpp
  StepPrimitives.cpp
  ValuePrimitives.cpp

  LINK
  VetscFacts
  VetscSpec
  VetscUIDialect
)
