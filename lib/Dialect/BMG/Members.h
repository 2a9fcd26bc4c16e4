//===- Members.h - Which linked contract a symbol belongs to --------------===//

#ifndef VETSC_LIB_DIALECT_BMG_MEMBERS_H
#define VETSC_LIB_DIALECT_BMG_MEMBERS_H

#include "lib/Dialect/BMG/BMGOps.h"
#include "llvm/ADT/StringExtras.h"

namespace vetsc::bmg {

/// On a contract: the encoded arguments that every witness deploys it with.
inline constexpr llvm::StringLiteral constructorArgumentsAttrName =
    "vetsc.constructor_args";
/// On a contract: its creation code is not that of its artifact, so a witness
/// has to carry it.
inline constexpr llvm::StringLiteral standInAttrName = "vetsc.stand_in";

/// On a contract: it is a proxy, merged with its implementation.
inline constexpr llvm::StringLiteral proxyAttrName = "vetsc.proxy";

/// The symbol in the host for a member's variable or entry point.
inline std::string qualifyName(llvm::StringRef member, llvm::StringRef name) {
  std::string prefix = member.str();
  std::ranges::replace_if(prefix, std::not_fn(llvm::isAlnum), '_');
  return prefix + "." + name.str();
}

/// The member that a variable or an entry point belongs to; null for the
/// host's.
inline MemberOp getMember(mlir::Operation *symbol) {
  llvm::StringRef name = mlir::SymbolTable::getSymbolName(symbol);
  if (name.contains('.'))
    for (auto member : symbol->getBlock()->getOps<MemberOp>())
      if (name.starts_with(qualifyName(member.getName(), "")))
        return member;
  return nullptr;
}

} // namespace vetsc::bmg

#endif // VETSC_LIB_DIALECT_BMG_MEMBERS_H
