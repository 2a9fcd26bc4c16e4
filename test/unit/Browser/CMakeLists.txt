vetsc_add_unittest(VetscBrowserTests
  SiteTest.cpp
  WalletTest.cpp

  LINK
  VetscBrowser
)
