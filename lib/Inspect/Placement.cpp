//===- Placement.cpp - Where in a listing each value is written out -------===//

#include "lib/Inspect/Placement.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::inspect;

/// In operations: what is worth repeating, and what fits on a line.
constexpr unsigned maxRepeatedSize = 7;
constexpr unsigned maxSize = 20;

Nest *Placement::enter(Nest *nest, Value condition) {
  if (!condition)
    return nest;
  if (auto all = condition.getDefiningOp<bmg::AllOp>()) {
    for (Value part : all.getConditions())
      nest = enter(nest, part);
    return nest;
  }
  Nest *&branch = branches[{nest, condition}];
  if (!branch)
    branch = &nests.emplace_back(Nest{nest, nest->depth + 1, condition});
  return branch;
}

void Placement::number(Block &block, Nest *nest, unsigned loop) {
  for (Operation &op : block) {
    if (isa<evm::ConstantOp>(op))
      continue;
    unsigned position = positions[&op] = entries.size();
    Entry entry{.op = &op, .loop = loop};
    auto effect = dyn_cast<bmg::Predicated>(op);
    if (effect || isa<bmg::YieldOp>(op)) {
      entry.isStatement = true;
      entry.nest = enter(nest, effect ? effect.getPredicate() : Value());
      if (effect && !isa<bmg::RequireOp, bmg::LoopOp>(op))
        writes.push_back(position);
    } else {
      for (Value operand : op.getOperands()) {
        const Entry &inner = entries[positions.lookup(operand.getDefiningOp())];
        entry.size += inner.isStatement ? 1 : inner.size;
      }
      entry.isStatement = op.hasOneUse() ? entry.size > maxSize
                                         : entry.size > maxRepeatedSize ||
                                               isa<bmg::UnknownOp>(op);
    }
    entries.push_back(entry);
    if (auto inner = dyn_cast<bmg::LoopOp>(op)) {
      number(*inner.getBody(),
             &nests.emplace_back(Nest{entry.nest, entry.nest->depth + 1}),
             position);
      entries[position].end = entries.size();
    }
  }
}

void Placement::noteUse(Value value, Nest *nest, unsigned position) {
  Entry &entry = entries[positions.lookup(value.getDefiningOp())];
  if (!entry.op || isa<bmg::Predicated>(entry.op))
    return;
  // A use within a loop that the value is outside of lasts as long as the loop.
  unsigned at = &entry - entries.data(), lastUse = position;
  for (unsigned loop = entries[position].loop; loop > at;
       loop = entries[loop].loop) {
    lastUse = entries[loop].end - 1;
    nest = entries[loop].nest->depth < nest->depth ? entries[loop].nest : nest;
  }
  entry.lastUse = std::max(entry.lastUse, lastUse);
  for (Nest *other = entry.nest; other && other != nest;) {
    Nest *&deeper = other->depth > nest->depth ? other : nest;
    deeper = deeper->parent;
  }
  // A value cannot stand under a condition that is only known after it.
  for (Nest *outer = nest; outer; outer = outer->parent)
    if (outer->condition &&
        positions.lookup(outer->condition.getDefiningOp()) >= at)
      nest = outer->parent;
  entry.nest = nest;
}

/// Whether what is read at `position` may change before its last use.
bool Placement::isOverwritten(unsigned position) const {
  const Entry &read = entries[position];
  auto load = dyn_cast<bmg::LoadOp>(read.op);
  if (load ? variables.lookup(load.getVarAttr()).getPlace() ==
                 bmg::Place::Immutable
           : !isa<bmg::BalanceOp, bmg::BalanceOfOp>(read.op))
    return false;
  auto overwrites = [&](unsigned write) {
    Operation *op = entries[write].op;
    if (auto store = dyn_cast<bmg::StoreOp>(op))
      return load && store.getVarAttr() == load.getVarAttr();
    if (auto clear = dyn_cast<bmg::ClearOp>(op))
      return load && clear.getVarAttr() == load.getVarAttr();
    if (auto call = dyn_cast<bmg::CallOp>(op))
      return call.getKind() != bmg::CallKind::Static;
    auto payment = dyn_cast<bmg::PayOp>(op);
    return !load || !payment || !payment.getStipend();
  };
  return std::any_of(llvm::upper_bound(writes, position),
                     llvm::lower_bound(writes, read.lastUse), overwrites);
}

Placement::Placement(bmg::TransitionOp transition,
                     const VariableNames &variables)
    : variables(variables), nests(1) {
  // Position 0 stands for constants and the arguments of loops.
  entries.push_back({.op = nullptr, .isStatement = true});
  number(*transition.getBody(), &nests.front(), 0);

  for (unsigned position = entries.size(); --position > 0;) {
    Entry &entry = entries[position];
    if (!entry.nest)
      continue;
    entry.isStatement = entry.isStatement || isOverwritten(position);
    auto effect = dyn_cast<bmg::Predicated>(entry.op);
    for (Value operand :
         entry.op->getOperands().drop_back(effect && effect.getPredicate()))
      noteUse(operand, entry.nest,
              entry.isStatement ? position : entry.lastUse);
    if (effect)
      for (Nest *nest = entry.nest; nest->condition; nest = nest->parent)
        noteUse(nest->condition, nest->parent, position);
  }
}

SmallVector<Statement> Placement::getStatements() const {
  SmallVector<Statement> statements;
  for (const Entry &entry : entries)
    if (entry.isStatement && entry.nest)
      statements.push_back({entry.op, entry.nest});
  return statements;
}
