# Loading the shared Crypto++ would take longer than the rest of start-up.
find_library(CRYPTOPP_LIBRARY libcrypto++.a REQUIRED)

vetsc_add_library(VetscEVM
  Arithmetic.cpp
  Bytes.cpp
  Keccak.cpp
  Word.cpp

  LINK
  LLVMSupport
  ${CRYPTOPP_LIBRARY}
)
