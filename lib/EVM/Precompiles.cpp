//===- Precompiles.cpp - the contracts that are built into the EVM --------===//

#include "lib/EVM/Precompiles.h"

#include "lib/EVM/Keccak.h"

#include "llvm/Support/MathExtras.h"

#include <cryptopp/eccrypto.h>
#include <cryptopp/oids.h>
#include <cryptopp/ripemd.h>
#include <cryptopp/sha.h>

using namespace vetsc;
using CryptoPP::Integer;

static Integer readInteger(BytesRef input, uint64_t offset, uint64_t size) {
  Bytes bytes(size);
  copyPadded(bytes, input, offset);
  return Integer(bytes.data(), size);
}

static Bytes toBytes(const Integer &number, uint64_t size) {
  Bytes bytes(size);
  number.Encode(bytes.data(), size);
  return bytes;
}

/// The signer's address, or nothing for a bad signature (SEC 1, 4.1.6).
static Bytes recoverSigner(BytesRef input) {
  CryptoPP::DL_GroupParameters_EC<CryptoPP::ECP> group(
      CryptoPP::ASN1::secp256k1());
  const Integer &order = group.GetSubgroupOrder();
  const CryptoPP::ECP &curve = group.GetCurve();
  Word v = readWord(input, 32);
  Integer hash = readInteger(input, 0, 32), r = readInteger(input, 64, 32),
          s = readInteger(input, 96, 32);
  if ((v != 27 && v != 28) || !r || r >= order || !s || s >= order)
    return {};

  Bytes compressed = {uint8_t(v == 27 ? 2 : 3)};
  appendWord(compressed, readWord(input, 64));
  CryptoPP::ECP::Point nonce;
  if (!curve.DecodePoint(nonce, compressed.data(), compressed.size()))
    return {};
  Integer inverse = r.InverseMod(order);
  CryptoPP::ECP::Point key = curve.CascadeScalarMultiply(
      nonce, s * inverse % order, group.GetSubgroupGenerator(),
      (order - hash % order) * inverse % order);
  if (key.identity)
    return {};

  Bytes address;
  appendWord(address, toAddress(keccak(toBytes((key.x << 256) + key.y, 64))));
  return address;
}

template <typename Hash>
static Bytes digestAsWord(BytesRef input) {
  Bytes word(Word::numBytes);
  Hash().CalculateDigest(&word[Word::numBytes - Hash::DIGESTSIZE], input.data(),
                         input.size());
  return word;
}

namespace {

enum Precompile { EcRecover = 1, Sha256, Ripemd160, Identity, ModExp };

/// The input of modexp: three sizes, then numbers of those sizes (EIP-198).
struct PowerInput {
  explicit PowerInput(BytesRef input)
      : input(input), baseSize(sizeAt(0)), exponentSize(sizeAt(32)),
        modulusSize(sizeAt(64)) {}

  /// EIP-2565.
  uint64_t cost() const {
    unsigned headSize = std::min<uint64_t>(exponentSize, Word::numBytes);
    unsigned headBits =
        readWord(input, baseAt + baseSize, headSize).activeBits();
    uint64_t rounds =
        8 * (exponentSize - headSize) + std::max(headBits, 1u) - 1;
    uint64_t limbs = llvm::divideCeil(std::max(baseSize, modulusSize), 8);
    return std::max<uint64_t>(
        200,
        llvm::SaturatingMultiply(limbs * limbs, std::max<uint64_t>(rounds, 1)) /
            3);
  }

  Bytes compute() const {
    uint64_t exponentAt = baseAt + baseSize;
    Integer modulus =
        readInteger(input, exponentAt + exponentSize, modulusSize);
    if (modulus <= Integer::One())
      return Bytes(modulusSize);
    Integer base = readInteger(input, baseAt, baseSize) % modulus;
    Integer exponent = readInteger(input, exponentAt, exponentSize);
    return toBytes(a_exp_b_mod_c(base, exponent, modulus), modulusSize);
  }

  uint64_t sizeAt(uint64_t offset) const {
    return readWord(input, offset).limitedTo(UINT32_MAX);
  }

  static constexpr uint64_t baseAt = 96;
  BytesRef input;
  uint64_t baseSize, exponentSize, modulusSize;
};

} // namespace

std::optional<uint64_t> vetsc::precompileCost(const Address &address,
                                              BytesRef input) {
  uint64_t words = llvm::divideCeil(input.size(), Word::numBytes);
  switch (address.low64()) {
  case EcRecover:
    return 3000;
  case Sha256:
    return 60 + 12 * words;
  case Ripemd160:
    return 600 + 120 * words;
  case Identity:
    return 15 + 3 * words;
  case ModExp:
    return PowerInput(input).cost();
  default:
    return std::nullopt;
  }
}

Bytes vetsc::runPrecompile(const Address &address, BytesRef input) {
  switch (address.low64()) {
  case EcRecover:
    return recoverSigner(input);
  case Sha256:
    return digestAsWord<CryptoPP::SHA256>(input);
  case Ripemd160:
    return digestAsWord<CryptoPP::RIPEMD160>(input);
  case ModExp:
    return PowerInput(input).compute();
  default:
    return input.vec();
  }
}
