//===- Explorer.cpp - Resolves jumps, with return addresses as context ----===//

#include "lib/Lift/Explorer.h"
#include "lib/Lift/Evaluator.h"

using namespace vetsc;
using namespace vetsc::lift;
using llvm::ArrayRef;
using Exit = FlowNode::Exit;

namespace {

/// A function that is shared and larger than this many nodes is the first to
/// become a helper.
constexpr unsigned maxInlinedNodes = 256;
/// Past this many copies of a block, a loop may not change the stack's height.
constexpr unsigned maxHeights = 12;
/// A dispatcher keeps little but the selector on the stack.
constexpr unsigned maxDispatcherHeight = 2;
/// How much of its caller's stack a helper may use.
constexpr unsigned maxParameters = 48;

/// What is known on entry to a node.
struct Context {
  llvm::MutableArrayRef<Term *> stack;
  llvm::MutableArrayRef<KnownMemory::Cell> cells;
  /// The node that first led here.
  uint32_t parent = FlowGraph::revert;
  bool isPending = true;
  /// A hash of the block and the order of the labels, if the block is common.
  uint64_t calls = 0;
};

class Explorer {
public:
  Explorer(const Program &program, const Callees &callees, const Input &input,
           ExploreOptions options)
      : program(program), callees(callees), maxSteps(options.maxSteps),
        evaluator(program, input, options.followsMemory),
        graph(evaluator.getGraph()), nodes(result.graph.nodes),
        copies(program.getBlocks().size()) {
    result.reached.resize(copies.size());
  }

  Exploration runFromStart(ArrayRef<uint32_t> numbers = {});
  llvm::SmallVector<uint32_t> findFalseLabels() const;
  Exploration runHelper(const CodeBlock &entry);

private:
  Exploration run();
  uint32_t addNode(const CodeBlock &block, const Signature *callee);
  const CodeBlock *skipTests(const CodeBlock *block);
  std::optional<uint32_t> joinShortInput(const CodeBlock &block);
  uint32_t enter(const CodeBlock *block);
  bool growsStack(uint32_t node);
  void merge(uint32_t node);
  bool recurses(const CodeBlock &block);
  void visit();
  void call(const Signature &callee);
  void leaveBlock(const CodeBlock &block);
  void branch(const CodeBlock &block, const CodeBlock *target);
  void jump(Term *target);
  void jumpThroughPointer();
  bool leave(const Term *target);
  void setExit(Exit exit, ArrayRef<uint32_t> successors = {});
  void chooseHelpers();
  void spend(size_t steps) { result.steps += steps; }
  /// Looking at an earlier node is far quicker than running an instruction.
  void spendOnWalk() { spend(++numWalked % 16 == 0); }

  const Program &program;
  const Callees &callees;
  size_t maxSteps;
  Evaluator evaluator;
  TermGraph &graph;
  Exploration result;
  std::vector<FlowNode> &nodes;
  std::vector<Context> contexts;
  llvm::DenseMap<uint64_t, uint32_t> nodeByHash;
  /// By block: how many nodes it has.
  std::vector<uint32_t> copies;
  llvm::DenseSet<uint64_t> seenCalls;
  /// The offsets of the labels that a jump took from the stack or from memory.
  llvm::SmallDenseSet<uint32_t, 32> usedLabels;
  std::vector<uint32_t> pending;
  uint32_t current = FlowGraph::revert;
  State state;
  size_t numWalked = 0;
  bool hasDroppedStack = false;
  std::vector<uint32_t> underflows;

  /// For a helper: the least height of the stack that it has touched, and the
  /// stack that it returns.
  size_t lowest = maxParameters;
  std::optional<Stack> returned;
};

} // namespace

static bool isParameter(const Term *term) {
  return term && term->kind == Term::Kind::Symbol && !term->fromSelector;
}

uint32_t Explorer::addNode(const CodeBlock &block, const Signature *callee) {
  nodes.push_back({.block = &block, .callee = callee, .exit = Exit::TooLarge});
  contexts.push_back({.stack = graph.save<Term *>(state.stack),
                      .cells = graph.save(state.memory.getCells()),
                      .parent = current});
  ++copies[program.indexOf(block)];
  return pending.emplace_back(nodes.size() - 1);
}

/// Keeps of a node's context what also holds in the current state.
void Explorer::merge(uint32_t node) {
  Context &context = contexts[node];
  bool changed = false;
  for (auto [known, term] : llvm::zip_equal(context.stack, state.stack)) {
    if (known && known != term) {
      evaluator.noteEscape(known);
      known = nullptr;
      changed = true;
    }
  }
  auto *end = llvm::remove_if(context.cells, [&](const auto &cell) {
    return !llvm::is_contained(state.memory.getCells(), cell);
  });
  changed |= end != context.cells.end();
  context.cells = {context.cells.begin(), end};
  if (changed && !std::exchange(context.isPending, true))
    pending.push_back(node);
}

/// Whether the path here ran `block` before, in a call that has not returned.
bool Explorer::recurses(const CodeBlock &block) {
  ArrayRef<Term *> stack = state.stack;
  auto top = llvm::find_if(llvm::reverse(stack), isLabel);
  if (top == stack.rend() ||
      !llvm::is_contained(ArrayRef(stack.begin(), &*top), *top))
    return false;
  size_t depth = top - stack.rbegin(), least = stack.size();
  for (uint32_t node = current; node != FlowGraph::revert;
       node = contexts[node].parent) {
    ArrayRef<Term *> earlier = contexts[node].stack;
    spendOnWalk();
    least = std::min(least, earlier.size());
    if (nodes[node].block != &block || earlier.size() >= stack.size() ||
        earlier.size() <= depth)
      continue;
    size_t slot = earlier.size() - 1 - depth;
    if (earlier[slot] == *top && stack[slot] == *top && least > slot)
      return true;
  }
  return false;
}

/// Whether `node` is in a loop that changes the height of the stack, as old
/// Vyper's do to pass a string.
bool Explorer::growsStack(uint32_t node) {
  uint64_t calls = contexts[node].calls =
      state.hashLabels(nodes[node].block->pc, /*bySlot=*/false);
  if (seenCalls.insert(calls).second)
    return false;
  // A loop that runs a known number of times is simply unrolled.
  bool forks = false;
  while ((node = contexts[node].parent) != FlowGraph::revert) {
    spendOnWalk();
    forks |= nodes[node].exit == Exit::Branch;
    if (contexts[node].calls == calls)
      return forks;
  }
  return false;
}

/// Passes the tests of a dispatcher whose outcome is known. They need no nodes,
/// of which each function would otherwise have one for each selector.
const CodeBlock *Explorer::skipTests(const CodeBlock *block) {
  while (block && block->isTest && state.stack.size() <= maxDispatcherHeight &&
         block->canRunOn(state.stack.size())) {
    evaluator.run(state, block->body);
    auto operands = popOperands(state.stack, block->last.opcode);
    std::optional<bool> taken =
        operands.size() == 1 ? true : evaluator.decide(operands[1]);
    if (!taken || !isLabel(operands[0]) || operands[0]->bits <= block->pc ||
        !block->body.back().pushesLabel || callees.helpers.contains(block))
      break;
    result.reached.set(program.indexOf(*block));
    block = *taken ? program.getJumpTarget(operands[0]->bits) : block + 1;
  }
  return block;
}

/// Input that is too short for a selector reaches the fallback with an empty
/// stack, and other input with the selector left over. They share the nodes.
std::optional<uint32_t> Explorer::joinShortInput(const CodeBlock &block) {
  if (state.stack.size() != 1 || !state.stack[0] ||
      !state.stack[0]->fromSelector)
    return std::nullopt;
  State bare{.memory = state.memory};
  auto known = nodeByHash.find(bare.hashLabels(block.pc));
  if (known == nodeByHash.end() || nodes[known->second].block != &block ||
      !contexts[known->second].stack.empty())
    return std::nullopt;
  std::swap(state, bare);
  merge(known->second);
  std::swap(state, bare);
  nodes[known->second].dropsStack = hasDroppedStack = true;
  return known->second;
}

/// The node for `block` in the current state.
uint32_t Explorer::enter(const CodeBlock *block) {
  constexpr unsigned nodeCost = 4;
  spend(nodeCost + (state.stack.size() + state.memory.getCells().size()) / 8);
  block = skipTests(block);
  if (!block)
    return FlowGraph::revert;
  if (std::optional<uint32_t> node = joinShortInput(*block))
    return *node;
  // A different context with the same hash costs precision, but not safety.
  for (uint64_t hash = state.hashLabels(block->pc);; ++hash) {
    auto [known, isNew] = nodeByHash.try_emplace(hash, nodes.size());
    if (isNew)
      break;
    uint32_t node = known->second;
    if (nodes[node].block == block &&
        contexts[node].stack.size() == state.stack.size()) {
      merge(node);
      return node;
    }
  }
  auto helper = callees.helpers.find(block);
  if (helper != callees.helpers.end())
    return addNode(*block, &helper->second);
  uint32_t node = addNode(*block, nullptr);
  unsigned count = copies[program.indexOf(*block)];
  if (count > 2 && recurses(*block))
    result.wantedHelpers.push_back(block);
  // Such a node stays pending, and is never visited.
  else if (count > maxHeights && growsStack(node))
    pending.pop_back();
  return node;
}

void Explorer::setExit(Exit exit, ArrayRef<uint32_t> successors) {
  nodes[current].exit = exit;
  nodes[current].successors.assign(successors);
}

/// Returns from the helper, if `target` can be its return address.
bool Explorer::leave(const Term *target) {
  // With a label of its own on the stack, the helper calls a parameter.
  if (!isParameter(target) || llvm::any_of(state.stack, isLabel))
    return false;
  if (!returned) {
    returned = state.stack;
    result.signature.returnAddress = target->index;
  }
  if (result.signature.returnAddress != target->index ||
      returned->size() != state.stack.size())
    return false;
  for (auto [known, term] : llvm::zip_equal(*returned, state.stack))
    if (known != term)
      known = nullptr;
  setExit(Exit::Leave);
  return true;
}

/// Calls each function that a pointer can hold and that fits the stack.
void Explorer::jumpThroughPointer() {
  result.hasComputedJump = true;
  llvm::SmallVector<uint32_t> successors;
  ArrayRef<Term *> stack = state.stack;
  for (const auto &[block, signature] : callees.pointedTo) {
    std::optional<unsigned> depth = signature.returnAddress;
    if (depth && *depth < stack.size() && isLabel(stack.rbegin()[*depth]))
      successors.push_back(enter(block));
  }
  setExit(successors.empty() ? Exit::UnknownTarget : Exit::Switch, successors);
}

void Explorer::jump(Term *target) {
  if (!target || !target->isConstant()) {
    if (!leave(target))
      jumpThroughPointer();
    return;
  }
  if (isLabel(target))
    state.memory.forget(target);
  const FlowNode &node = nodes[current];
  if (node.callee || node.block->body.empty() ||
      !node.block->body.back().pushesLabel)
    usedLabels.insert(target->bits.limitedTo(INT32_MAX));
  setExit(Exit::Jump, enter(program.getJumpTarget(target->bits)));
}

/// Solidity's `try` tests a copy of a flag, and then meets the path on which
/// the flag is set with a higher stack. Only the flag tells the two apart.
void Explorer::branch(const CodeBlock &block, const CodeBlock *target) {
  ArrayRef<Instruction> test = block.body.take_back(3);
  bool jumpsOnZero = test.size() == 3 && test[0].opcode == Opcode::Dup1 &&
                     test[1].opcode == Opcode::IsZero && test[2].pushesLabel;
  nodes[current].exit = Exit::Branch;
  uint32_t next = enter(&block + 1);
  if (jumpsOnZero)
    state.stack.back() = graph.constant(0);
  setExit(Exit::Branch, {enter(target), next});
}

void Explorer::leaveBlock(const CodeBlock &block) {
  using enum Opcode;
  Opcode opcode = block.last.opcode;
  if (halts(opcode))
    return setExit(llvm::is_contained({Stop, Return, SelfDestruct}, opcode)
                       ? Exit::Succeed
                       : Exit::Revert);
  if (opcode == JumpDest)
    return setExit(Exit::Jump, enter(&block + 1));
  Term *target = state.stack.pop_back_val();
  if (opcode == Jump)
    return jump(target);

  std::optional<bool> taken = evaluator.decide(state.stack.pop_back_val());
  if (taken == false)
    return setExit(Exit::Jump, enter(&block + 1));
  if (taken == true)
    return jump(target);
  if (!target || !target->isConstant()) {
    result.hasComputedJump = true;
    return setExit(Exit::UnknownTarget);
  }
  branch(block, program.getJumpTarget(target->bits));
}

void Explorer::call(const Signature &callee) {
  result.calledHelpers.insert(nodes[current].block);
  Stack &stack = state.stack;
  if (stack.size() < callee.numParameters)
    return setExit(Exit::UnknownTarget);
  lowest = std::min(lowest, stack.size() - callee.numParameters);
  if (!callee.returnAddress)
    return setExit(Exit::Leave);
  Stack given(stack.rbegin(), stack.rbegin() + callee.numParameters);
  for (Term *argument : ArrayRef(given).take_front(*callee.returnAddress))
    evaluator.noteEscape(argument);
  stack.pop_back_n(given.size());
  for (int depth : callee.results)
    stack.push_back(depth == Signature::computed ? nullptr : given[depth]);
  state.memory.clobber(graph, nullptr, nullptr);
  jump(given[*callee.returnAddress]);
}

void Explorer::visit() {
  Context &context = contexts[current];
  context.isPending = false;
  state.stack.assign(context.stack.begin(), context.stack.end());
  state.memory = KnownMemory(context.cells);
  if (const Signature *callee = nodes[current].callee)
    return call(*callee);

  const CodeBlock &block = *nodes[current].block;
  result.reached.set(program.indexOf(block));
  if (!block.canRunOn(state.stack.size())) {
    underflows.push_back(current);
    return setExit(Exit::Revert);
  }
  lowest = std::min(lowest, state.stack.size() - block.needs);
  spend(block.body.size());
  nodes[current].loads = evaluator.run(state, block.body);
  leaveBlock(block);
}

/// Asks for the large functions that were copied to be helpers. A label on the
/// stack that follows a direct jump is the return address of that call.
void Explorer::chooseHelpers() {
  std::map<const CodeBlock *, unsigned> sizes;
  for (const Context &context : contexts) {
    for (const Term *label : llvm::make_filter_range(context.stack, isLabel)) {
      const CodeBlock *after = program.getJumpTarget(label->bits);
      if (after && after->pc > 0)
        if (const CodeBlock *callee = program.getDirectTarget(after[-1]))
          ++sizes[callee];
    }
  }
  // If helpers were not enough, the calls that there was no time for count too.
  std::vector<uint32_t> calls = copies;
  if (!result.calledHelpers.empty())
    for (const CodeBlock &block : program.getBlocks())
      if (const CodeBlock *callee = program.getDirectTarget(block);
          callee && !copies[program.indexOf(block)])
        ++calls[program.indexOf(*callee)];
  unsigned largest = 1;
  for (auto &[callee, size] : sizes) {
    unsigned index = program.indexOf(*callee);
    bool isShared = calls[index] > 1 && !callees.helpers.contains(callee);
    size = isShared && copies[index] ? size / copies[index] : 0;
    largest = std::max(largest, size);
  }
  for (auto [callee, size] : sizes)
    if (size >= std::min(largest, maxInlinedNodes))
      result.wantedHelpers.push_back(callee);
}

Exploration Explorer::run() {
  while (!pending.empty() && result.steps < maxSteps &&
         result.wantedHelpers.empty()) {
    current = pending.back();
    pending.pop_back();
    visit();
  }
  result.isTooLarge = result.steps >= maxSteps;
  if (result.isTooLarge)
    chooseHelpers();
  for (uint32_t node : pending) {
    current = node;
    setExit(Exit::TooLarge);
  }
  // What was dropped may be the very word that a node lacks.
  if (hasDroppedStack)
    for (uint32_t node : underflows)
      nodes[node].exit = Exit::TooLarge;
  result.escapedLabels = evaluator.getEscapedLabels();
  result.graph.prune();
  return std::move(result);
}

/// The labels that were used only as numbers, and yet told contexts apart.
llvm::SmallVector<uint32_t> Explorer::findFalseLabels() const {
  llvm::DenseSet<uint32_t> unused(llvm::from_range,
                                  evaluator.getEscapedLabels());
  for (uint32_t offset : usedLabels)
    unused.erase(offset);
  llvm::SmallVector<uint32_t> offsets;
  auto note = [&](const Term *term) {
    if (isLabel(term) && unused.erase(term->bits.low64()))
      offsets.push_back(term->bits.low64());
  };
  for (size_t i = 0; i < contexts.size() && !unused.empty(); ++i) {
    llvm::for_each(contexts[i].stack, note);
    for (const KnownMemory::Cell &cell : contexts[i].cells)
      note(cell.value);
  }
  llvm::sort(offsets);
  return offsets;
}

Exploration Explorer::runFromStart(ArrayRef<uint32_t> numbers) {
  evaluator.setNumbers(numbers);
  state = evaluator.getInitialState();
  addNode(program.getBlocks().front(), nullptr);
  return run();
}

Exploration Explorer::runHelper(const CodeBlock &entry) {
  for (unsigned depth = maxParameters; depth-- > 0;)
    state.stack.push_back(graph.create(Term::Kind::Symbol, {}, depth));
  addNode(entry, nullptr);
  Exploration found = run();
  found.signature.numParameters = maxParameters - lowest;
  if (returned)
    for (const Term *term : ArrayRef(*returned).drop_front(lowest))
      found.signature.results.push_back(
          isParameter(term) ? int(term->index) : Signature::computed);
  return found;
}

Exploration lift::explore(const Program &program, const Callees &callees,
                          const Input &input, ExploreOptions options) {
  Explorer first(program, callees, input, options);
  Exploration found = first.runFromStart();
  llvm::SmallVector<uint32_t> numbers = first.findFalseLabels();
  if (numbers.empty())
    return found;
  Exploration again =
      Explorer(program, callees, input, options).runFromStart(numbers);
  llvm::append_range(again.escapedLabels, found.escapedLabels);
  return again.hasComputedJump && !found.hasComputedJump ? found : again;
}

Exploration lift::exploreHelper(const Program &program, const Callees &callees,
                                const Input &input, const CodeBlock &entry) {
  return Explorer(program, callees, input, {}).runHelper(entry);
}
