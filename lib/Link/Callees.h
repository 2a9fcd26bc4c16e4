//===- Callees.h - Which contract a call reaches --------------------------===//

#ifndef VETSC_LIB_LINK_CALLEES_H
#define VETSC_LIB_LINK_CALLEES_H

#include "lib/Dialect/BMG/Members.h"
#include "lib/Link/Catalog.h"

namespace vetsc::link {

/// The calls whose callee is read from one variable, or is one value.
struct Holder {
  /// The variable or the address, as a user would call it.
  std::string getName() const;

  mutable bmg::VarOp var;
  std::optional<Address> address;
  llvm::SmallVector<mlir::Operation *> calls;
  /// What the callee may be, other than zero: the values that are stored to the
  /// variable, or else the one value.
  llvm::SmallVector<mlir::Value> sources;
};

std::vector<Holder> findHolders(evm::ContractOp contract);

/// The code that `create` deploys, which is a part of `contract`'s; or nothing.
Bytes getCreatedCode(evm::CreateOp create, evm::ContractOp contract);

/// Whether `call` is one of ERC-20's or ERC-721's transfers.
bool movesTokens(evm::InvokeOp call);

enum class Evidence { Directive, Record, Selectors };

/// A clause that follows the callee's name.
llvm::StringRef describe(Evidence evidence);

struct Callee {
  const Candidate *candidate = nullptr;
  Evidence evidence = Evidence::Selectors;
};

/// What the calls of `holder`, in the code of `caller`, are taken to reach.
/// `host` is the contract that is being vetted.
Callee findCallee(const Holder &holder, const Candidate &caller,
                  evm::ContractOp host, Catalog &catalog);

} // namespace vetsc::link

#endif // VETSC_LIB_LINK_CALLEES_H
