//===- Forwarding.h - Recognises proxies, and deploys them ----------------===//

#ifndef VETSC_LIB_LINK_FORWARDING_H
#define VETSC_LIB_LINK_FORWARDING_H

#include "lib/Dialect/EVM/EVMOps.h"
#include "lib/EVM/World.h"

#include <map>

namespace vetsc::link {

/// The delegate calls that pass on the whole input of `function`.
llvm::SmallVector<mlir::Operation *, 1> findForwarding(evm::FuncOp function);

/// Where a proxy finds its implementation, or the beacon that names it.
struct Pointer {
  enum class Kind { Constant, Slot, Immutable, Computed };

  Kind kind = Kind::Computed;
  /// The address, or the slot.
  Word word;
  bool isBeacon = false;
};

/// Nothing, unless the fallback of `contract` passes its input on.
std::optional<Pointer> findPointer(evm::ContractOp contract);

/// A beacon's `implementation()`.
inline constexpr uint32_t beaconSelector = 0x5c60da1b;

Bytes assembleBeacon(const Address &implementation);

/// A proxy as its constructor leaves it.
struct DeployedProxy {
  Bytes arguments;
  Bytes runtime;
  std::map<Word, Word> storage;
};

/// Runs the constructor of `proxy` with `target` as its first address, and
/// `data` for the call with which it may start the implementation. `world`
/// holds the contracts that it is to use.
std::optional<DeployedProxy> deployProxy(evm::ContractOp proxy, World world,
                                         const Address &target, BytesRef data);

/// The code that `implementation` deploys at `address`, if it accepts plain
/// arguments; else its runtime code as the artifact has it.
Bytes deployImplementation(evm::ContractOp implementation,
                           const Address &address);

} // namespace vetsc::link

#endif // VETSC_LIB_LINK_FORWARDING_H
