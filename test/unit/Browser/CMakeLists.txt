vetsc_add_unittest(VetscBrowserTests
  MergeTest.cpp
  SiteTest.cpp
  WalletTest.cpp

  LINK
  VetscBrowser
)
