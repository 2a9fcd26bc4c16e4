//===- StringRewriter.cpp - Keeps a string as a length and an identity ----===//

#include "lib/Storage/Rewriter.h"
#include "lib/Storage/Strings.h"
#include "lib/Storage/Uses.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::storage;
using bmg::VarKind;

/// Whether every target of `access` is the head of a string.
static bool isHead(const Access &access) {
  return access.isUnderstood() &&
         llvm::all_of(access.targets, [](const Target &target) {
           return target.cell->isString() && !target.isStringData;
         });
}

/// Whether `store` changes only some bytes of its slot.
static bool keepsOldContent(const Access &store) {
  return llvm::any_of(findByteSources(store.stored), [&](Operation *source) {
    return isOldContent(source->getResult(0), store);
  });
}

Value Rewriter::loadString(const Access &load, VarKind half) {
  unsigned part = half == VarKind::StringContent;
  return choose(load, [&](const Target &target) {
    return loadPart(target, target.cell->fields[part].symbol, part);
  });
}

void Rewriter::rewriteStringLoad(const Access &load) {
  if (auto content = dyn_cast<evm::LoadStringOp>(load.op)) {
    replacements[content] = isHead(load)
                                ? loadString(load, VarKind::StringContent)
                                : unknown("bytes of a string");
    return;
  }
  if (!isHead(load))
    return;
  Decoding decoding = findDecoding(load.op->getResult(0));
  if (decoding.lengths.empty() && decoding.longFlags.empty())
    return;
  Value length = loadString(load, VarKind::StringLength);
  for (Value decoded : decoding.lengths)
    if (decoding.isCertain)
      replacements[decoded] = length;
  Value isShort =
      builder.build(Opcode::Lt, {length, builder.constant(Word::numBytes)});
  for (Value flag : decoding.longFlags)
    replacements[flag] = builder.build(Opcode::IsZero, isShort);
}

/// The length on which `block` branches: whether it is zero, or is short.
static Value getTestedLength(Block *block) {
  auto branch = dyn_cast<evm::CondBranchOp>(block->back());
  auto less =
      branch ? branch.getCondition().getDefiningOp<evm::LtOp>() : nullptr;
  if (less)
    return evm::getConstant(less.getLhs()) ? less.getRhs() : less.getLhs();
  return branch ? branch.getCondition() : Value();
}

/// An assignment has a branch for long, for short and maybe for empty strings,
/// of which memory recovery may have marked only one.
evm::StoreStringOp Rewriter::findAssignment(const Access &store) {
  if (evm::StoreStringOp own = store.getAssignment())
    return own;
  const Word *word = evm::getConstant(store.stored);
  for (const Access &other : accesses) {
    evm::StoreStringOp marked = other.getAssignment();
    if (!marked || marked.getSlot() != store.getSlot())
      continue;
    Block *fork = dominance.findNearestCommonDominator(store.op->getBlock(),
                                                       marked->getBlock());
    if (getTestedLength(fork) != marked.getLength() ||
        fork == store.op->getBlock())
      continue;
    auto branch = cast<evm::CondBranchOp>(fork->back());
    if (word ? word->isZero() && branch.getCondition() == marked.getLength() &&
                   branch.getFalseDest() == store.op->getBlock() &&
                   branch.getFalseDest()->getSinglePredecessor()
             : encodesLength(store.stored, marked.getLength(), builder))
      return marked;
  }
  return nullptr;
}

/// `value`, or a copy of its pure computation before `at`; else null.
Value Rewriter::makeAvailable(Value value, Operation *at, unsigned depth) {
  constexpr unsigned maxDepth = 3;
  if (dominance.properlyDominates(value, at))
    return value;
  Operation *op = value.getDefiningOp();
  if (!op || !isPure(op) || depth == maxDepth)
    return {};
  SmallVector<Value> operands;
  for (Value operand : op->getOperands())
    if (!operands.emplace_back(makeAvailable(operand, at, depth + 1)))
      return {};
  Operation *copy = builder.clone(*op);
  copy->setOperands(operands);
  return copy->getResult(0);
}

/// A long literal's words are stored beside its head, each as a constant.
Value Rewriter::findLiteral(const Access &store) {
  const Word *head = evm::getConstant(store.stored);
  if (!head || store.targets.size() != 1)
    return {};
  if (!head->bit(0))
    return buildLiteral(store.stored, (head->low64() & UINT8_MAX) / 2, builder);
  const Target &own = store.targets[0];
  SmallVector<Value> words;
  for (const Access &access : accesses) {
    if (access.op->getBlock() != store.op->getBlock() || !access.stored ||
        !isString(access))
      continue;
    const Target &data = access.targets[0];
    if (!data.isStringData || data.cell != own.cell || data.keys != own.keys)
      continue;
    if (Sum(data.path.back()) != Sum{words.size()})
      return {};
    words.push_back(access.stored);
  }
  return buildLiteral(words, (*head >> 1).limitedTo(), builder);
}

Value Rewriter::findHalf(const Access &store, VarKind half) {
  bool isLength = half == VarKind::StringLength;
  if (evm::StoreStringOp assignment = findAssignment(store))
    if (Value value = makeAvailable(isLength ? assignment.getLength()
                                             : assignment.getContent(),
                                    store.op))
      return value;
  // A short string is copied by copying its head.
  if (const Access *source = loads.lookup(store.stored.getDefiningOp());
      source && isHead(*source))
    return loadString(*source, half);
  return isLength ? getEncodedLength(store.stored, builder)
                  : findLiteral(store);
}

void Rewriter::rewriteStringStore(const Access &store) {
  Location loc = builder.getLoc();
  auto put = [&](const Target &target, VarKind half, Value value) {
    unsigned part = half == VarKind::StringContent;
    bmg::StoreOp::create(
        builder, loc, target.cell->fields[part].symbol, buildKeys(target),
        value ? value : unknown("bytes of a string"), target.guard);
  };
  if (isHead(store)) {
    Value length = findHalf(store, VarKind::StringLength);
    Value content = findHalf(store, VarKind::StringContent);
    for (const Target &target : store.targets) {
      put(target, VarKind::StringLength, length);
      put(target, VarKind::StringContent, content);
    }
    return;
  }

  // The data that go with an assigned head need no store of their own.
  bool isData =
      llvm::all_of(store.targets,
                   [](const Target &target) { return target.isStringData; }) &&
      !keepsOldContent(store);
  for (const Target &target : store.targets) {
    auto assigns = [&](const Access &other) {
      return other.stored && isHead(other) &&
             llvm::any_of(other.targets, [&](const Target &head) {
               return head.cell == target.cell;
             });
    };
    if (!target.cell->isString())
      storeParts(store, target);
    else if (!isData || llvm::none_of(accesses, assigns))
      put(target, VarKind::StringContent, {});
  }
}
