//===- Mutability.h - What a function may do, as its code shows -----------===//

#ifndef VETSC_LIB_LIFT_MUTABILITY_H
#define VETSC_LIB_LIFT_MUTABILITY_H

#include "lib/Dialect/EVM/EVMOps.h"
#include "lib/Lift/Ssa.h"

namespace vetsc::lift {

/// The most that the live terms and the exits of `function` do, short of taking
/// ether. `ofHelper` gives the same for the helper at an offset.
evm::Mutability
findAccess(const SsaFunction &function,
           llvm::function_ref<evm::Mutability(uint32_t)> ofHelper);

/// Whether `function` reverts on ether before its paths part.
bool refusesEther(const SsaFunction &function);

} // namespace vetsc::lift

#endif // VETSC_LIB_LIFT_MUTABILITY_H
