//===- Keccak.cpp - Ethereum's hash function ------------------------------===//

#include "lib/EVM/Keccak.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

#include <cryptopp/keccak.h>

using namespace llvm;
using namespace vetsc;

Word vetsc::keccak(ArrayRef<uint8_t> bytes) {
  std::array<uint8_t, Word::numBytes> digest;
  CryptoPP::Keccak_256().CalculateDigest(digest.data(), bytes.data(),
                                         bytes.size());
  return Word::fromBytes(digest);
}

Word vetsc::keccak(StringRef text) {
  return keccak(arrayRefFromStringRef(text));
}

Word vetsc::keccakOfWords(ArrayRef<Word> words) {
  SmallVector<uint8_t, 128> bytes;
  for (const Word &word : words)
    append_range(bytes, word.toBytes());
  return keccak(bytes);
}

uint32_t vetsc::selectorOf(StringRef signature) {
  return (keccak(signature) >> 224).low64();
}
