//===- FoldingBuilder.cpp - Builds arithmetic in normal form, once --------===//

#include "lib/Dialect/EVM/FoldingBuilder.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::evm;

static PossibleBits findPossibleBits(Value value, unsigned depth) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return {};
  if (const Word *word = getConstant(value))
    return {*word, true};
  if (auto env = dyn_cast<EnvOp>(op))
    return {getPossibleBits(env.getOpcode(), {})};
  if (auto arg = dyn_cast<ArgOp>(op))
    return {Word::lowBits(arg.getBits())};
  if (isa<CallOp, InvokeOp>(op) && value == op->getResult(0))
    return {1};
  if (isa<CreateOp>(op))
    return {getPossibleBits(Opcode::Address, {})};
  auto arithmetic = dyn_cast<ArithmeticOp>(op);
  if (!arithmetic)
    return {};
  Opcode opcode = arithmetic.getOpcode();
  SmallVector<PossibleBits, 3> operands(op->getNumOperands());
  if (depth > 0 && !isComparison(opcode))
    for (auto [bits, operand] : llvm::zip_equal(operands, op->getOperands()))
      bits = findPossibleBits(operand, depth - 1);
  return {getPossibleBits(opcode, operands)};
}

Word evm::getPossibleBits(Value value) {
  // Deep enough for a field that is masked, shifted and merged into its slot.
  constexpr unsigned depth = 4;
  return findPossibleBits(value, depth).bits;
}

FoldingBuilder::FoldingBuilder(Block &entry, DominanceInfo *dominance)
    : OpBuilder(&entry, entry.end()), entry(entry), dominance(dominance),
      loc(entry.getParentOp()->getLoc()),
      wordType(evm::getWordType(getContext())) {
  for (Operation &op : entry) {
    if (auto constant = dyn_cast<ConstantOp>(op))
      constants.try_emplace(constant.getValue(), constant);
    else if (auto read = dyn_cast<EnvOp>(op))
      environment.try_emplace(read.getOpcode(), read);
    else
      break;
  }
}

Value FoldingBuilder::constant(const Word &word) {
  Value &value = constants[word];
  if (!value) {
    InsertionGuard guard(*this);
    setInsertionPointToStart(&entry);
    value = ConstantOp::create(*this, getUnknownLoc(), wordType, word);
  }
  return value;
}

Value FoldingBuilder::env(Opcode opcode) {
  Value &value = environment[opcode];
  if (!value) {
    InsertionGuard guard(*this);
    setInsertionPointToStart(&entry);
    value = EnvOp::create(*this, loc, wordType, opcode);
  }
  return value;
}

Value FoldingBuilder::refold(ArithmeticOp op) {
  moveTo(op);
  return simplify(op.getOpcode(), SmallVector<Value, 3>(op->getOperands()));
}

bool FoldingBuilder::is(Value value, Opcode opcode) {
  auto op = value.getDefiningOp<ArithmeticOp>();
  return op && op.getOpcode() == opcode;
}

bool FoldingBuilder::isAvailable(Operation *op) const {
  Block *home = op->getBlock(), *here = getInsertionBlock();
  if (home == here)
    return getInsertionPoint() == here->end() ||
           op->isBeforeInBlock(&*getInsertionPoint());
  if (!home || home->getParent() != here->getParent())
    return false;
  return home == &entry || (dominance && dominance->dominates(home, here));
}

Value FoldingBuilder::make(Opcode opcode, ArrayRef<Value> operands) {
  // An equal operation uses the same operands, so their use lists stand in for
  // a table, which erasing an operation would spoil. Constants have many users.
  constexpr unsigned maxUsersSearched = 32;
  Value rarest = getConstant(operands[0]) ? operands.back() : operands[0];
  unsigned searched = 0;
  for (Operation *user : rarest.getUsers()) {
    if (llvm::equal(user->getOperands(), operands) && isa<ArithmeticOp>(user) &&
        is(user->getResult(0), opcode) && isAvailable(user))
      return user->getResult(0);
    if (++searched == maxUsersSearched)
      break;
  }
  OperationState state(loc, getArithmeticName(getContext(), opcode), operands,
                       wordType);
  return create(state)->getResult(0);
}
