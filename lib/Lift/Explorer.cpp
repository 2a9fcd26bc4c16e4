//===- Explorer.cpp - Resolves jumps, with return addresses as context ----===//

#include "lib/Lift/Explorer.h"
#include "lib/Lift/Evaluator.h"

using namespace vetsc;
using namespace vetsc::lift;
using llvm::ArrayRef;
using Exit = FlowNode::Exit;

namespace {

/// Past this many blocks in one function, shared code is no longer inlined.
constexpr unsigned maxNodes = 30000;
/// How much of its caller's stack a helper may use.
constexpr unsigned maxParameters = 48;

/// What is known on entry to a node.
struct Context {
  llvm::MutableArrayRef<Term *> stack;
  llvm::MutableArrayRef<KnownMemory::Cell> cells;
  /// The node that first led here.
  uint32_t parent = FlowGraph::revert;
  bool isPending = true;
};

class Explorer {
public:
  Explorer(const Program &program, const Callees &callees, const Input &input,
           bool followsMemory)
      : program(program), callees(callees),
        evaluator(program, input, followsMemory), graph(evaluator.getGraph()),
        nodes(result.graph.nodes), copies(program.getBlocks().size()) {
    result.reached.resize(copies.size());
  }

  Exploration runFromStart();
  Exploration runHelper(const CodeBlock &entry);

private:
  Exploration run();
  uint32_t addNode(const CodeBlock &block, const Signature *callee);
  uint32_t enter(const CodeBlock *block);
  void merge(uint32_t node);
  bool recurses(const CodeBlock &block) const;
  void visit();
  void call(const Signature &callee);
  void leaveBlock(const CodeBlock &block);
  void jump(Term *target);
  void jumpThroughPointer();
  bool leave(const Term *target);
  void setExit(Exit exit, ArrayRef<uint32_t> successors = {});
  void chooseHelpers();

  const Program &program;
  const Callees &callees;
  Evaluator evaluator;
  TermGraph &graph;
  Exploration result;
  std::vector<FlowNode> &nodes;
  std::vector<Context> contexts;
  llvm::DenseMap<uint64_t, uint32_t> nodeByHash;
  /// By block: how many nodes it has.
  std::vector<uint32_t> copies;
  std::vector<uint32_t> pending;
  uint32_t current = FlowGraph::revert;
  State state;

  /// For a helper: the least height of the stack that it has touched, and the
  /// stack that it returns.
  size_t lowest = maxParameters;
  std::optional<Stack> returned;
};

} // namespace

static bool isParameter(const Term *term) {
  return term && term->kind == Term::Kind::Symbol && !term->fromSelector;
}

static uint64_t hashContext(uint32_t pc, const State &state) {
  auto mix = [](uint64_t place, uint64_t label) {
    uint64_t hash = (place << 32 | label) * 0x9e3779b97f4a7c15;
    return (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
  };
  // A sum, so that the order of the cells does not matter.
  uint64_t hash = mix(~state.stack.size(), pc);
  for (auto [slot, term] : llvm::enumerate(state.stack))
    if (isLabel(term))
      hash += mix(slot, term->bits.low64());
  for (const KnownMemory::Cell &cell : state.memory.getCells())
    if (isLabel(cell.value))
      hash += mix(maxStackDepth + cell.offset, cell.value->bits.low64());
  return hash >> 1;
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
bool Explorer::recurses(const CodeBlock &block) const {
  ArrayRef<Term *> stack = state.stack;
  auto top = llvm::find_if(llvm::reverse(stack), isLabel);
  if (top == stack.rend() ||
      !llvm::is_contained(ArrayRef(stack.begin(), &*top), *top))
    return false;
  size_t depth = top - stack.rbegin(), least = stack.size();
  for (uint32_t node = current; node != FlowGraph::revert;
       node = contexts[node].parent) {
    ArrayRef<Term *> earlier = contexts[node].stack;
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

/// The node for `block` in the current state.
uint32_t Explorer::enter(const CodeBlock *block) {
  if (!block)
    return FlowGraph::revert;
  // A different context with the same hash costs precision, but not safety.
  for (uint64_t hash = hashContext(block->pc, state);; ++hash) {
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
  if (copies[program.indexOf(*block)] > 1 && recurses(*block))
    result.wantedHelpers.push_back(block);
  return addNode(*block, nullptr);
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
  setExit(Exit::Jump, enter(program.getJumpTarget(target->bits)));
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
  setExit(Exit::Branch,
          {enter(program.getJumpTarget(target->bits)), enter(&block + 1)});
}

void Explorer::call(const Signature &callee) {
  result.callsHelper = true;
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
  if (!block.canRunOn(state.stack.size()))
    return setExit(Exit::Revert);
  lowest = std::min(lowest, state.stack.size() - block.needs);
  evaluator.run(state, block.body);
  leaveBlock(block);
}

void Explorer::chooseHelpers() {}

Exploration Explorer::run() {
  while (!pending.empty() && nodes.size() < maxNodes &&
         result.wantedHelpers.empty()) {
    current = pending.back();
    pending.pop_back();
    visit();
  }
  if (nodes.size() >= maxNodes)
    chooseHelpers();
  for (uint32_t node : pending) {
    current = node;
    setExit(Exit::TooLarge);
  }
  result.escapedLabels = evaluator.getEscapedLabels();
  result.graph.prune();
  return std::move(result);
}

Exploration Explorer::runFromStart() {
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
                          const Input &input, bool followsMemory) {
  return Explorer(program, callees, input, followsMemory).runFromStart();
}

Exploration lift::exploreHelper(const Program &program, const Callees &callees,
                                const Input &input, const CodeBlock &entry) {
  return Explorer(program, callees, input, /*followsMemory=*/false)
      .runHelper(entry);
}
