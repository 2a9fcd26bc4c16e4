# Loading the shared Crypto++ would take longer than the rest of start-up.
find_library(CRYPTOPP_LIBRARY libcrypto++.a REQUIRED)

vetsc_add_library(VetscEVM
  Abi.cpp
  Arithmetic.cpp
  Bytes.cpp
  Frame.cpp
  Interpreter.cpp
  Keccak.cpp
  Precompiles.cpp
  Word.cpp
  World.cpp

  LINK
  ${CRYPTOPP_LIBRARY}
)
