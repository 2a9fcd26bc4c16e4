//===- Precompiles.h - the contracts that are built into the EVM ----------===//

#ifndef VETSC_LIB_EVM_PRECOMPILES_H
#define VETSC_LIB_EVM_PRECOMPILES_H

#include "lib/EVM/World.h"

namespace vetsc {

/// The last precompile of the Prague fork is at 0x11 (EIP-2537).
constexpr bool isPrecompile(const Address &address) {
  return !address.isZero() && address <= 0x11;
}

/// The gas that a precompile needs for `input`, or nothing if we lack it. We
/// have ecrecover, sha256, ripemd160, identity and modexp.
std::optional<uint64_t> precompileCost(const Address &address, BytesRef input);

/// The answer of a precompile whose cost has been paid.
Bytes runPrecompile(const Address &address, BytesRef input);

} // namespace vetsc

#endif // VETSC_LIB_EVM_PRECOMPILES_H
