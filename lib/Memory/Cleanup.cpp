//===- Cleanup.cpp - Folds and removes what forwarding leaves behind ------===//

#include "lib/Memory/Cleanup.h"

#include "lib/Memory/Recovery.h"
#include "llvm/ADT/DepthFirstIterator.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

static void takeBranch(evm::CondBranchOp branch, unsigned index) {
  OpBuilder builder(branch);
  evm::BranchOp::create(builder, branch.getLoc(),
                        index == 0 ? branch.getTrueOperands()
                                   : branch.getFalseOperands(),
                        branch->getSuccessor(index));
  branch.erase();
}

static void foldBranch(evm::CondBranchOp branch, evm::FoldingBuilder &builder) {
  if (const Word *word = evm::getConstant(branch.getCondition()))
    return takeBranch(branch, word->isZero());
  builder.moveTo(branch);
  auto [condition, negated] = builder.getCondition(branch.getCondition());
  if (!negated)
    return branch.getConditionMutable().assign(condition);
  evm::CondBranchOp::create(builder, branch.getLoc(), condition,
                            branch.getFalseOperands(), branch.getTrueOperands(),
                            branch.getFalseDest(), branch.getTrueDest());
  branch.erase();
}

/// Replaces the arguments that every edge gives one value.
static void foldArguments(Block *block) {
  if (block->args_empty() || block->hasNoPredecessors())
    return;
  SmallVector<Edge, 4> edges = getEdgesInto(block);
  for (BlockArgument argument : block->getArguments()) {
    SmallVector<Value, 4> incoming;
    for (const Edge &edge : edges)
      if (Value value = edge.getOperand(argument); value != argument)
        incoming.push_back(value);
    if (!incoming.empty() && llvm::all_equal(incoming))
      argument.replaceAllUsesWith(incoming[0]);
  }
}

static void fold(const Flow &flow, evm::FoldingBuilder &builder) {
  for (Block *block : flow.getOrder()) {
    foldArguments(block);
    for (Operation &op : block->without_terminator()) {
      auto arithmetic = dyn_cast<evm::ArithmeticOp>(op);
      if (!arithmetic || op.use_empty())
        continue;
      if (Value simpler = builder.refold(arithmetic))
        op.getResult(0).replaceAllUsesWith(simpler);
    }
    if (auto branch = dyn_cast<evm::CondBranchOp>(block->back()))
      foldBranch(branch, builder);
  }
}

namespace {
/// Marks what the effects of reachable blocks depend on, and erases the rest.
/// MLIR's own sweep would keep every write to memory.
class Sweeper {
public:
  /// Without `accesses`, every write stays.
  Sweeper(Region &body, const Accesses *accesses)
      : body(body), accesses(accesses ? *accesses : none),
        keepsWrites(!accesses) {}

  void run();

private:
  void markEffects();
  void mark(Value value);
  void mark(Operation *op);
  void markWritesTo(const Range &range);
  void eraseDeadArguments(Block &block);

  Region &body;
  Accesses none;
  const Accesses &accesses;
  bool keepsWrites;
  llvm::df_iterator_default_set<Block *, 32> reachable;
  DenseSet<const void *> live;
  SmallVector<Value> pending;
  std::vector<const std::pair<Operation *, Range> *> unreadWrites;
  SmallVector<const Range *> pendingReads;
};
} // namespace

void Sweeper::mark(Value value) {
  if (live.insert(value.getAsOpaquePointer()).second)
    pending.push_back(value);
}

void Sweeper::mark(Operation *op) {
  if (!live.insert(op).second)
    return;
  if (auto branch = dyn_cast<evm::CondBranchOp>(op))
    return mark(branch.getCondition());
  if (isa<evm::BranchOp>(op))
    return;
  for (Value operand : op->getOperands())
    mark(operand);
  if (auto read = accesses.reads.find(op); read != accesses.reads.end())
    pendingReads.push_back(&read->second);
}

void Sweeper::markWritesTo(const Range &range) {
  if (range.begin == range.end)
    return;
  llvm::erase_if(unreadWrites, [&](const auto *write) {
    // In a loop, symbolic addresses may meet from different runs.
    const Range &written = write->second;
    bool isExact = range.begin.isConstant() && written.begin.isConstant();
    bool isAliased = range.allocation && range.allocation->isReserved &&
                     written.oldest > range.oldest;
    if (!isAliased && !mayOverlap(range, written) &&
        (isExact || !mayShareAllocation(range, written)))
      return false;
    mark(write->first);
    return true;
  });
}

static bool hasEffect(Operation *op) {
  return op->hasTrait<OpTrait::IsTerminator>() || mayChangeStorage(op) ||
         isa<evm::TStoreOp, evm::LogOp, evm::SetImmutableOp, evm::StoreStringOp,
             evm::WordsOp>(op);
}

void Sweeper::markEffects() {
  for (Block *block : llvm::depth_first_ext(&body.front(), reachable))
    for (Operation &op : *block)
      if (keepsWrites ? !wouldOpBeTriviallyDead(&op)
                      : hasEffect(&op) && !accesses.superseded.contains(&op))
        mark(&op);
  for (const auto &write : accesses.writes)
    if (reachable.contains(write.first->getBlock()))
      unreadWrites.push_back(&write);

  while (!pending.empty() || !pendingReads.empty()) {
    if (pending.empty()) {
      markWritesTo(*pendingReads.pop_back_val());
      continue;
    }
    Value value = pending.pop_back_val();
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      for (const Edge &edge : getEdgesInto(argument.getOwner()))
        if (reachable.contains(edge.from))
          mark(edge.getOperand(argument));
    } else {
      mark(value.getDefiningOp());
    }
  }
}

void Sweeper::eraseDeadArguments(Block &block) {
  if (block.isEntryBlock())
    return;
  SmallVector<Edge, 4> edges;
  for (unsigned i = block.getNumArguments(); i-- > 0;) {
    if (live.contains(block.getArgument(i).getAsOpaquePointer()))
      continue;
    if (edges.empty())
      edges = getEdgesInto(&block);
    for (const Edge &edge : edges)
      edge.getOperands().erase(i);
    block.getArgument(i).dropAllUses();
    block.eraseArgument(i);
  }
}

void Sweeper::run() {
  markEffects();
  for (Block &block : body)
    for (Operation &op : llvm::make_early_inc_range(block))
      if (!live.contains(&op)) {
        op.dropAllUses();
        op.erase();
      }
  for (Block &block : llvm::make_early_inc_range(body)) {
    if (reachable.contains(&block)) {
      eraseDeadArguments(block);
    } else {
      block.dropAllDefinedValueUses();
      block.erase();
    }
  }
}

/// Appends to each block those that only it jumps to.
static void mergeBlocks(Region &body) {
  for (Block &block : body) {
    while (auto jump = dyn_cast<evm::BranchOp>(block.back())) {
      Block *next = jump.getDest();
      if (!next->getSinglePredecessor())
        break;
      for (auto [argument, operand] :
           llvm::zip_equal(next->getArguments(), jump.getOperands()))
        argument.replaceAllUsesWith(operand);
      jump.erase();
      block.getOperations().splice(block.end(), next->getOperations());
      next->erase();
    }
  }
}

void memory::cleanUp(const Subject &subject, const Accesses &accesses) {
  fold(subject.flow, subject.builder);
  Sweeper(subject.body, &accesses).run();
  mergeBlocks(subject.body);
}

void memory::simplify(Region &body) {
  // A branch that is settled leaves fewer edges, and so more to fold.
  for (size_t before = 0; before != body.getBlocks().size();) {
    before = body.getBlocks().size();
    evm::FoldingBuilder builder(body.front());
    fold(Flow(body), builder);
    Sweeper(body, nullptr).run();
    mergeBlocks(body);
  }
}
