//===- Parameters.h - The types of an entry point's parameters ------------===//

#ifndef VETSC_LIB_DIALECT_BMG_PARAMETERS_H
#define VETSC_LIB_DIALECT_BMG_PARAMETERS_H

#include "lib/Dialect/BMG/BMGOps.h"
#include "lib/EVM/Abi.h"

namespace vetsc::bmg {

/// The parameters as a tuple: the ABI's, else those that were recovered. A null
/// transition has none.
inline AbiType parametersOf(TransitionOp transition) {
  if (!transition)
    return {};
  std::optional<llvm::StringRef> signature = transition.getSignature();
  return llvm::expectedToOptional(
             signature
                 ? AbiType::parseSignature(*signature)
                 : AbiType::parseList(transition.getArguments().value_or("")))
      .value_or(AbiType());
}

} // namespace vetsc::bmg

#endif // VETSC_LIB_DIALECT_BMG_PARAMETERS_H
