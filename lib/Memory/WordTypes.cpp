//===- WordTypes.cpp - The type of one word, from its uses ----------------===//

#include "lib/Memory/WordTypes.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;
using Kind = AbiType::Kind;

constexpr unsigned addressBits = 160;

static AbiType getUnsigned(unsigned bits) {
  if (bits == 1)
    return {Kind::Bool, 1, {}};
  return {bits == addressBits ? Kind::Address : Kind::Uint, bits, {}};
}

/// If `op` cleans its operand for some type: that type, and the clean value.
static std::optional<std::pair<AbiType, Value>> asCleaning(Operation *op) {
  Value result = op->getNumResults() == 1 ? op->getResult(0) : Value();
  if (auto mask = dyn_cast<evm::AndOp>(op)) {
    const Word *bits = evm::getConstant(mask.getRhs());
    if (!bits || bits->popCount() % 8 != 0)
      return std::nullopt;
    if (bits->isMask())
      return {{getUnsigned(bits->popCount()), result}};
    if ((~*bits).isMask())
      return {{{Kind::FixedBytes, bits->popCount(), {}}, result}};
  }
  if (auto extend = dyn_cast<evm::SignExtendOp>(op))
    if (const Word *byte = evm::getConstant(extend.getAmount());
        byte && *byte < wordSize)
      return {{{Kind::Int, unsigned(byte->low64() + 1) * 8, {}}, result}};
  if (isa<evm::IsZeroOp>(op))
    for (Operation *user : op->getUsers())
      if (isa<evm::IsZeroOp>(user) && !user->use_empty())
        return {{getUnsigned(1), user->getResult(0)}};
  return std::nullopt;
}

/// Whether the code reverts unless `test` comes out one way, before it can do
/// anything else after loading `word`.
static bool isRequiredAtOnce(Operation *test, Value word) {
  constexpr unsigned maxChecksBetween = 16;
  Block *block = word.getParentBlock();
  for (unsigned i = 0; i < maxChecksBetween; ++i) {
    auto branch = dyn_cast<evm::CondBranchOp>(block->back());
    if (!branch)
      return false;
    bool revertsIfTrue = evm::isRevertBlock(branch.getTrueDest());
    if (!revertsIfTrue && !evm::isRevertBlock(branch.getFalseDest()))
      return false;
    if (branch.getCondition().getDefiningOp() == test)
      return revertsIfTrue != isa<evm::EqOp>(test);
    block = branch->getSuccessor(revertsIfTrue);
  }
  return false;
}

/// The type that the decoder checks `word` to have.
static std::optional<AbiType> findValidation(Value word) {
  for (Operation *user : word.getUsers()) {
    // Vyper shifts out the bits that may be set.
    if (auto shift = dyn_cast<evm::ShrOp>(user)) {
      const Word *bits = evm::getConstant(shift.getAmount());
      if (bits && *bits < Word::numBits && isRequiredAtOnce(user, word) &&
          (*bits == 1 || bits->low64() % 8 == 0))
        return getUnsigned(bits->low64());
    }
    auto cleaning = asCleaning(user);
    if (!cleaning)
      continue;
    for (Operation *test : cleaning->second.getUsers())
      if (isa<evm::EqOp>(test) &&
          llvm::is_contained(test->getOperands(), word) &&
          isRequiredAtOnce(test, word))
        return cleaning->first;
  }
  return std::nullopt;
}

namespace {
/// What the uses of a word that is not validated suggest.
struct Uses {
  void add(Operation *user, Value word);

  std::optional<AbiType> widest;
  bool allClean = true, isSigned = false, isNumber = false, isBytes = false;
};
} // namespace

void Uses::add(Operation *user, Value word) {
  if (auto cleaning = asCleaning(user)) {
    const AbiType &type = cleaning->first;
    allClean &= !widest || widest->kind == type.kind;
    if (!widest || type.size > widest->size)
      widest = type;
    return;
  }
  allClean = false;
  isSigned |= isa<evm::SLtOp, evm::SDivOp, evm::SModOp, evm::SarOp>(user);
  isNumber |= isa<evm::AddOp, evm::SubOp, evm::MulOp, evm::DivOp, evm::LtOp,
                  evm::ModOp, evm::ExpOp>(user);
  isBytes |= isa<evm::ByteOp>(user) && user->getOperand(1) == word;
}

AbiType memory::inferWordType(ArrayRef<CalldataWord *> words) {
  auto settle = [&](const AbiType &type, bool isCleaned) {
    for (CalldataWord *word : words)
      word->isCleaned = isCleaned;
    return type;
  };
  Uses uses;
  for (CalldataWord *word : words) {
    if (std::optional<AbiType> type = findValidation(word->load))
      return settle(*type, true);
    for (Operation *user : word->load.getUsers())
      uses.add(user, word->load);
  }
  if (uses.widest && (uses.allClean || !uses.isNumber))
    return settle(*uses.widest, uses.allClean);
  Kind kind = uses.isSigned  ? Kind::Int
              : uses.isBytes ? Kind::FixedBytes
                             : Kind::Uint;
  return {kind, Word::numBits, {}};
}
