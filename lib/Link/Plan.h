//===- Plan.h - The contracts that make up a system -----------------------===//

#ifndef VETSC_LIB_LINK_PLAN_H
#define VETSC_LIB_LINK_PLAN_H

#include "lib/Dialect/BMG/Members.h"
#include "lib/Link/Catalog.h"

namespace vetsc::link {

struct Member {
  const Candidate *candidate;
  /// A private copy, which linking changes.
  mlir::OwningOpRef<evm::ContractOp> code;
  bmg::MemberKind kind = bmg::MemberKind::Deployed;
  Address address;
  /// What is taken for granted by linking it.
  std::string assumption;
  bmg::MemberOp op;
};

struct Plan {
  Member &host() { return members.front(); }

  /// The host, and then each contract that it reaches.
  std::deque<Member> members;
  /// What each call or creation in the members' code runs.
  llvm::DenseMap<mlir::Operation *, Member *> targets;
  /// The creator's nonce once its constructor has run.
  uint64_t firstNonce = 1;
};

/// Finds what the contract `host` of the module calls and creates, and what
/// those call in turn. Nothing, if none of it is known.
std::optional<Plan> makePlan(const Candidate &host, Catalog &catalog);

} // namespace vetsc::link

#endif // VETSC_LIB_LINK_PLAN_H
