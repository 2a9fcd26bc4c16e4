//===- Arguments.cpp - Replaces the ABI decoder by evm.arg ----------------===//

#include "lib/Memory/Arguments.h"

#include "lib/Memory/ArgumentTypes.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;
using Kind = AbiType::Kind;

/// No block has room for calldata with a longer array.
constexpr unsigned lengthBits = 32;

namespace {
class ArgumentBuilder {
public:
  ArgumentBuilder(Values &values, bool isDeclared)
      : values(values), isDeclared(isDeclared) {}

  /// Replaces what is read through `offset`, which points to a `type`.
  void visitChildren(const CalldataWord &offset, const AbiType &type);

  SmallVector<Value> offsets;

private:
  void visit(const CalldataWord &word, const AbiType &type);
  void replace(Value value, evm::ArgPart part, unsigned bits);

  Values &values;
  bool isDeclared;
  SmallVector<int32_t, 4> path;
  SmallVector<Linear, 2> indices;
};
} // namespace

void ArgumentBuilder::replace(Value value, evm::ArgPart part, unsigned bits) {
  Operation *op = value.getDefiningOp();
  auto operands = llvm::map_to_vector(indices, [&](const Linear &index) {
    return values.materialize(index, op);
  });
  values.builder.moveTo(op);
  values.replace(value, evm::ArgOp::create(values.builder, op->getLoc(),
                                           value.getType(), part, path,
                                           operands, bits));
}

static unsigned getBits(const AbiType &type) {
  bool isLow = type.kind != Kind::Int && type.kind != Kind::FixedBytes;
  return isLow ? type.size : Word::numBits;
}

void ArgumentBuilder::visit(const CalldataWord &word, const AbiType &type) {
  if (type.isWord())
    return replace(word.load, evm::ArgPart::Value,
                   isDeclared || word.isCleaned ? getBits(type)
                                                : Word::numBits);
  offsets.push_back(word.load);
  for (Value content : word.contents)
    replace(content, evm::ArgPart::Content, Word::numBits);
  visitChildren(word, type);
}

void ArgumentBuilder::visitChildren(const CalldataWord &offset,
                                    const AbiType &type) {
  bool isArray = type.kind == Kind::Array;
  for (const CalldataWord *word : offset.children) {
    if (word->position == 0 && (isArray || type.isByteString())) {
      replace(word->load, evm::ArgPart::Length, lengthBits);
      continue;
    }
    const AbiType *part = getTypeAt(type, word->position);
    if (!part)
      continue;
    Linear index = values.divide(word->position, wordSize);
    path.push_back(isArray ? evm::ArgOp::kIndex : int32_t(index.offset));
    if (isArray)
      indices.push_back(index - 1);
    visit(*word, *part);
    path.pop_back();
    indices.pop_back_n(isArray);
  }
}

/// Makes each check pass that depends on how calldata is laid out.
static void dropDecodingChecks(ArrayRef<Value> layout,
                               evm::FoldingBuilder &builder) {
  llvm::SetVector<Value> dependent(layout.begin(), layout.end());
  SmallVector<evm::CondBranchOp> checks;
  for (size_t i = 0; i < dependent.size(); ++i) {
    for (OpOperand &use : dependent[i].getUses()) {
      Operation *user = use.getOwner();
      auto check = dyn_cast<evm::CondBranchOp>(user);
      if (isa<evm::ArithmeticOp>(user))
        dependent.insert(user->getResult(0));
      else if (check && use.getOperandNumber() == 0)
        checks.push_back(check);
      else if (auto branch = dyn_cast<BranchOpInterface>(user))
        dependent.insert(
            *branch.getSuccessorBlockArgument(use.getOperandNumber()));
    }
  }
  for (evm::CondBranchOp check : checks) {
    bool passesIfTrue = evm::isRevertBlock(check.getFalseDest());
    if (passesIfTrue || evm::isRevertBlock(check.getTrueDest()))
      check.getConditionMutable().assign(builder.constant(passesIfTrue));
  }
}

void memory::recoverArguments(Analysis &analysis, evm::FuncOp function) {
  Values &values = analysis.values;
  CalldataWord &root = analysis.calldata.getRoot();
  AbiType types = root.type ? *root.type : inferArgumentTypes(values, root);
  function.setArguments(StringRef(types.str()).drop_front().drop_back());

  ArgumentBuilder builder(values, root.type);
  builder.visitChildren(root, types);
  builder.offsets.push_back(analysis.builder.env(Opcode::CallDataSize));
  dropDecodingChecks(builder.offsets, analysis.builder);
  values.commit();
}
