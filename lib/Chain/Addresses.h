//===- Addresses.h - Deployed contracts as inputs -------------------------===//

#ifndef VETSC_LIB_CHAIN_ADDRESSES_H
#define VETSC_LIB_CHAIN_ADDRESSES_H

#include "lib/Chain/Node.h"
#include "lib/Input/Project.h"

namespace vetsc {

/// Adds the contract at `address` to `inputs`, named by that address, and the
/// implementation and the libraries that it delegates to. An artifact among the
/// inputs with the same code gives it names and source lines, and is then not
/// vetted apart.
llvm::Error addAddress(Inputs &inputs, const Address &address, Node &node);

} // namespace vetsc

#endif // VETSC_LIB_CHAIN_ADDRESSES_H
