//===- Dispatcher.cpp - Finds the selectors that a contract answers -------===//

#include "lib/Lift/Dispatcher.h"
#include "lib/Lift/Evaluator.h"

using namespace vetsc;
using namespace vetsc::lift;

namespace {

/// Bounds on the search, far above what a dispatcher needs.
constexpr size_t maxSteps = 400'000;
constexpr unsigned maxBuckets = 1024;
constexpr unsigned maxUnrelatedBranches = 6;

struct Path {
  State state;
  const CodeBlock *block = nullptr;
  /// How many of the block's instructions have run.
  unsigned done = 0;
  unsigned unrelatedBranches = 0;
  llvm::SmallVector<uint32_t, 2> bucketPcs;
  bool usedMemory = false;
};

class DispatchFinder {
public:
  explicit DispatchFinder(const Program &program)
      : program(program), evaluator(program, input, /*followsMemory=*/true) {}

  Dispatch find();

private:
  void enter(Path path, const CodeBlock *block);
  bool runBody(Path &path);
  bool forkOnBucket(Path &path, const Instruction &instruction, Term *modulus);
  void branch(Path path, const CodeBlock *target, Term *condition);
  void leaveBlock(Path path);

  const Program &program;
  Input input{.minSize = Input::selectorBytes};
  Evaluator evaluator;
  std::vector<Path> pending;
  Dispatch dispatch;
  size_t steps = 0;
};

} // namespace

static bool touchesState(Opcode opcode) {
  return opcode == Opcode::SLoad || opcode == Opcode::SStore || isLog(opcode) ||
         traits(opcode).kind == OpcodeKind::Call;
}

void DispatchFinder::enter(Path path, const CodeBlock *block) {
  if (!block || !block->canRunOn(path.state.stack.size()))
    return;
  path.block = block;
  path.done = 0;
  pending.push_back(std::move(path));
}

/// If the selector was just reduced to a small range, tries each value of it.
bool DispatchFinder::forkOnBucket(Path &path, const Instruction &instruction,
                                  Term *modulus) {
  Term *bucket = path.state.stack.back();
  if (!bucket || !bucket->fromSelector || bucket->bits >= maxBuckets ||
      (!bucket->is(Opcode::Mod) && !bucket->is(Opcode::And)) ||
      isComparison(bucket->operands[0]->opcode))
    return false;
  uint64_t count = bucket->bits.low64() + 1;
  if (modulus && modulus->isConstant())
    count = modulus->bits.limitedTo(count);
  path.bucketPcs.push_back(instruction.pc);
  steps += count * path.state.stack.size();
  for (uint64_t value = 0; value < count; ++value) {
    path.state.stack.back() = evaluator.getGraph().constant(value);
    pending.push_back(path);
  }
  return true;
}

/// Returns whether the path goes on to the end of its block.
bool DispatchFinder::runBody(Path &path) {
  Stack &stack = path.state.stack;
  for (const Instruction &instruction : path.block->body.slice(path.done)) {
    Opcode opcode = instruction.opcode;
    if (touchesState(opcode))
      return false;
    Term *modulus = opcode == Opcode::Mod ? stack.end()[-2] : nullptr;
    evaluator.step(path.state, instruction);
    ++path.done;
    if (opcode == Opcode::MLoad && stack.back())
      path.usedMemory |= stack.back()->fromSelector || !path.bucketPcs.empty();
    if ((opcode == Opcode::Mod || opcode == Opcode::And) &&
        forkOnBucket(path, instruction, modulus))
      return false;
  }
  return true;
}

void DispatchFinder::branch(Path path, const CodeBlock *target,
                            Term *condition) {
  const CodeBlock *next = path.block + 1;
  if (std::optional<bool> taken = evaluator.decide(condition))
    return enter(std::move(path), *taken ? target : next);

  if (condition && condition->fromSelector) {
    Term *negation = evaluator.getGraph().build(Opcode::IsZero, condition);
    for (Term *test : {condition, negation}) {
      std::optional<uint32_t> selector = InputTerms::matchSelectorTest(test);
      if (!selector)
        continue;
      const CodeBlock *entry = test == condition ? target : next;
      if (entry)
        dispatch.entryPcs.try_emplace(*selector, entry->pc);
      dispatch.usesMemory |= path.usedMemory;
      llvm::append_range(dispatch.bucketPcs, path.bucketPcs);
      return enter(std::move(path), test == condition ? next : target);
    }
  } else if (++path.unrelatedBranches > maxUnrelatedBranches) {
    return;
  }
  enter(path, target);
  enter(std::move(path), next);
}

void DispatchFinder::leaveBlock(Path path) {
  Opcode opcode = path.block->last.opcode;
  if (halts(opcode))
    return;
  auto operands = popOperands(path.state.stack, opcode);
  const CodeBlock *target = path.block + 1;
  if (opcode != Opcode::JumpDest)
    target = operands[0] && operands[0]->isConstant()
                 ? program.getJumpTarget(operands[0]->bits)
                 : nullptr;
  if (opcode == Opcode::JumpI)
    return branch(std::move(path), target, operands[1]);
  enter(std::move(path), target);
}

Dispatch DispatchFinder::find() {
  enter({.state = evaluator.getInitialState()}, &program.getBlocks().front());
  while (!pending.empty() && steps < maxSteps) {
    Path path = std::move(pending.back());
    pending.pop_back();
    steps += 1 + path.block->body.size() + path.state.stack.size();
    if (runBody(path))
      leaveBlock(std::move(path));
  }
  llvm::sort(dispatch.bucketPcs);
  dispatch.bucketPcs.erase(llvm::unique(dispatch.bucketPcs),
                           dispatch.bucketPcs.end());
  return dispatch;
}

Dispatch lift::findDispatch(const Program &program) {
  return DispatchFinder(program).find();
}
