//===- Tags.h - The node tags of a business model graph -------------------===//

#ifndef VETSC_LIB_DIALECT_BMG_TAGS_H
#define VETSC_LIB_DIALECT_BMG_TAGS_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/BitmaskEnum.h"

namespace vetsc::bmg {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

/// What a node is to the business logic, in the terms of the VetSC paper.
enum class Tags : uint8_t {
  None = 0,
  TransactionProperty = 1 << 0,
  GlobalVariable = 1 << 1,
  Condition = 1 << 2,
  PredicateVariable = 1 << 3,
  UnderBranch = 1 << 4,
  ExternalCall = 1 << 5,
  CallParameter = 1 << 6,
  Revert = 1 << 7,
  LLVM_MARK_AS_BITMASK_ENUM(Revert)
};

inline constexpr llvm::StringLiteral tagsAttrName = "bmg.tags";

/// The paper's abbreviations, separated by spaces, as in "TP PV".
std::string formatTags(Tags tags);
std::optional<Tags> parseTags(llvm::StringRef text);

Tags getTags(mlir::Operation *op);

/// Tags operations. Each set of tags is uniqued once, as that is the main cost.
class Tagger {
public:
  /// Replaces all the discardable attributes of `op`.
  void set(mlir::Operation *op, Tags tags);

private:
  llvm::SmallDenseMap<unsigned, mlir::DictionaryAttr, 32> attributes;
};

} // namespace vetsc::bmg

#endif // VETSC_LIB_DIALECT_BMG_TAGS_H
