# In the order in which they run.
set(scripts Page/clock.js Page/wallet.js Page/dom.js Page/forms.js Page/controls.js)
set(embed "${PROJECT_SOURCE_DIR}/cmake/EmbedSpecs.cmake")
add_custom_command(OUTPUT PageScripts.inc
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${CMAKE_CURRENT_SOURCE_DIR}"
          "-DFILES=${scripts}" -DOUTPUT=PageScripts.inc -P "${embed}"
  DEPENDS ${scripts} "${embed}"
  VERBATIM)

vetsc_add_library(VetscBrowser
  Browser.cpp
  Calls.cpp
  Chain.cpp
  Chromium.cpp
  DevTools.cpp
  Directory.cpp
  Explorer.cpp
  PageScripts.inc
  Records.cpp
  Scenes.cpp
  Site.cpp
  Tab.cpp
  Wallet.cpp

  LINK
  VetscUIExtract
  VetscWitness
)
