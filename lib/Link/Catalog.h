//===- Catalog.h - The contracts that a call may be linked to -------------===//

#ifndef VETSC_LIB_LINK_CATALOG_H
#define VETSC_LIB_LINK_CATALOG_H

#include "lib/Dialect/EVM/EVMOps.h"
#include "lib/Input/Artifact.h"
#include "lib/Link/Records.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/DenseSet.h"

#include <deque>

namespace vetsc::link {

/// One `--link CALLER=CALLEE`.
struct Directive {
  static llvm::Expected<Directive> parse(llvm::StringRef text);

  /// As the user wrote it.
  std::string text;
  /// Either a contract, with or without one of its variables, or an address.
  std::string contract, variable;
  std::optional<Address> address;
  /// Empty for "none".
  std::string callee;
};

/// A contract that is being vetted, or one whose artifact is merely at hand.
struct Candidate {
  std::string name;
  /// Null if it is not in the module.
  mutable evm::ContractOp op;
  const Artifact *artifact = nullptr;
  /// Whether it is a test, a mock, a library or a dependency.
  bool isSupport = false;
  bool isLibrary = false;
};

class Catalog {
public:
  /// How far the contracts in the module have been recovered.
  enum class Stage { Memory, Storage };

  /// Fails if a directive is malformed or names a contract that is not at hand.
  static llvm::Expected<Catalog> create(mlir::ModuleOp module, Stage stage,
                                        llvm::ArrayRef<Artifact> others,
                                        llvm::ArrayRef<std::string> links);

  const std::deque<Candidate> &candidates() const { return all; }
  const Candidate *findByName(llvm::StringRef name) const;
  /// The contract that is at `address`, by a directive or a deployment record.
  const Candidate *findByAddress(const Address &address, evm::ContractOp user);
  /// The contract with this creation code. Without an artifact, it is `name`.
  const Candidate &findByCode(BytesRef creation, const llvm::Twine &name);
  /// The directive for `variable` of `contract`, or if that is empty, those for
  /// the contract as a whole.
  llvm::SmallVector<const Directive *, 1>
  findDirectives(llvm::StringRef contract, llvm::StringRef variable) const;

  bool hasFunction(const Candidate &candidate, uint32_t selector) const;
  /// A private copy of the candidate's code, at the module's stage.
  mlir::OwningOpRef<evm::ContractOp> load(const Candidate &candidate) const;
  /// What is recorded of the deployments of the project that `user` is in.
  const Records &getRecords(evm::ContractOp user);

  llvm::ArrayRef<Directive> getDirectives() const { return directives; }
  /// Whether a directive says what is at `address`.
  bool isDirected(const std::optional<Address> &address) const;
  /// Takes a contract out of the module.
  void erase(const Candidate &candidate);

private:
  Catalog(mlir::MLIRContext *context, Stage stage)
      : context(context), stage(stage) {}

  mlir::MLIRContext *context;
  Stage stage;
  std::deque<Candidate> all;
  std::deque<Artifact> embedded;
  std::vector<Directive> directives;
  Records records;
};

} // namespace vetsc::link

#endif // VETSC_LIB_LINK_CATALOG_H
