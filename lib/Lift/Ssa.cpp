//===- Ssa.cpp - A function's stack code as terms -------------------------===//
//
// Nodes run once, in reverse post-order. A loop first runs as if it changed no
// slot of the stack, and runs again with a phi for each slot that it did.
//
//===----------------------------------------------------------------------===//

#include "lib/Lift/Ssa.h"

#include "llvm/ADT/SmallBitVector.h"

using namespace vetsc;
using namespace vetsc::lift;
using llvm::ArrayRef;
using Exit = FlowNode::Exit;
using Kind = Term::Kind;

namespace {

struct LoopHeader {
  ArrayRef<Term *> stack;
  llvm::SmallBitVector varies;
  size_t numRoots = 0;
};

class SsaBuilder {
public:
  SsaBuilder(const Program &program, const FlowGraph &flow, const Input &input,
             const Signature *signature, SsaFunction &function)
      : program(program), explored(flow.nodes), predecessors(flow.nodes),
        input(input), signature(signature), function(function),
        graph(function.terms), inputTerms(graph, input),
        nodes(function.flow.nodes), blocks(function.blocks) {}

  void run();

private:
  bool enter();
  void join(ArrayRef<uint32_t> sources, const LoopHeader *header);
  void step(const Instruction &instruction);
  Term *read(Opcode opcode, ArrayRef<Term *> operands);
  void copy(Opcode opcode, llvm::MutableArrayRef<Term *> operands);
  void call(const Signature &callee);
  void runBlock(const CodeBlock &block);
  void branch(Term *condition);
  void leave();
  void switchOn(Term *target);
  uint32_t findNext();
  Term *keep(Term *term) { return function.roots.emplace_back(term); }
  void setExitOperands(ArrayRef<Term *> operands) {
    blocks[current].exitOperands = graph.save(operands);
  }

  const Program &program;
  ArrayRef<FlowNode> explored;
  Predecessors predecessors;
  const Input &input;
  const Signature *signature;
  SsaFunction &function;
  TermGraph &graph;
  InputTerms inputTerms;
  std::vector<FlowNode> &nodes;
  std::vector<SsaBlock> &blocks;
  llvm::DenseMap<uint32_t, LoopHeader> headers;
  uint32_t current = 0;
  Stack stack;
  /// Otherwise no branch is folded, and loops change every slot.
  bool isOptimistic = true;
  size_t numRuns = 0;
};

} // namespace

/// Gives a phi to each slot that `sources` or the loop leave differently.
void SsaBuilder::join(ArrayRef<uint32_t> sources, const LoopHeader *header) {
  llvm::SmallVector<Term *, 8> phis;
  for (size_t slot = 0; slot < stack.size(); ++slot) {
    auto isAlways = [&](auto getExpected) {
      return llvm::all_of(sources, [&](uint32_t source) {
        return blocks[source].stack[slot] == getExpected(blocks[source].stack);
      });
    };
    if (!(header && header->varies[slot]) &&
        isAlways([&](ArrayRef<Term *>) { return stack[slot]; }))
      continue;
    auto *twin = llvm::find_if(phis, [&](const Term *phi) {
      return !header &&
             isAlways([&](ArrayRef<Term *> from) { return from[phi->index]; });
    });
    stack[slot] = twin != phis.end()
                      ? *twin
                      : phis.emplace_back(graph.create(Kind::Phi, {}, slot));
  }
  blocks[current].phis = graph.save<Term *>(phis);
}

/// Sets up the stack for the current node, and returns whether it is reached.
bool SsaBuilder::enter() {
  llvm::SmallVector<uint32_t, 4> sources;
  bool isHeader = false;
  for (uint32_t source : predecessors.of(current)) {
    if (source >= current)
      isHeader = true;
    else if (llvm::is_contained(nodes[source].successors, current))
      sources.push_back(source);
  }
  if (current == 0)
    stack.assign(function.parameters.rbegin(), function.parameters.rend());
  else if (sources.empty())
    return false;
  else if (explored[current].dropsStack)
    stack.clear();
  else
    stack.assign(blocks[sources[0]].stack);

  graph.setHome(current);
  graph.setPc(explored[current].block->pc);
  LoopHeader *header = isHeader ? &headers[current] : nullptr;
  if (header)
    header->varies.resize(stack.size(), !isOptimistic);
  if (header || sources.size() > 1)
    join(sources, header);
  if (header) {
    header->stack = graph.save<Term *>(stack);
    header->numRoots = function.roots.size();
  }
  return true;
}

/// Whether `term` is an argument, or one that is being cleaned.
static bool showsArgumentType(const Term *term) {
  if (term->is(Opcode::IsZero) && term->operands[0]->is(Opcode::IsZero))
    return term->operands[0]->operands[0]->is(Opcode::CallDataLoad);
  if (term->is(Opcode::SignExtend))
    return term->operands[1]->is(Opcode::CallDataLoad);
  return term->is(Opcode::And) && term->operands[1]->isConstant() &&
         term->operands[0]->is(Opcode::CallDataLoad) &&
         term->operands[0]->operands[0]->bits != 0;
}

/// In a constructor, the arguments that follow the code stand for the input.
Term *SsaBuilder::read(Opcode opcode, ArrayRef<Term *> operands) {
  if (opcode == Opcode::CallDataSize)
    return inputTerms.getSize();
  if (opcode == Opcode::CodeSize && input.isDeployment)
    return graph.add(graph.make(Opcode::CallDataSize, {}),
                     program.getCode().size());
  if (isEnvironment(opcode))
    return graph.make(opcode, {});
  for (const KnownLoad &load : explored[current].loads)
    if (load.pc == graph.getPc())
      return graph.constant(load.value);
  if (opcode != Opcode::CallDataLoad)
    return graph.createEffect(opcode, operands);
  Term *word = graph.make(opcode, operands);
  if (input.isDeployment || input.isEmpty || operands[0]->bits.isZero())
    return inputTerms.getHead(word);
  return keep(word);
}

/// Past the end of the code lie a constructor's arguments, or in runtime code
/// Vyper's immutables.
void SsaBuilder::copy(Opcode opcode, llvm::MutableArrayRef<Term *> operands) {
  Term *&source = operands[1], *size = operands[2];
  const Term *start = source->is(Opcode::Add) ? source->operands[1] : source;
  size_t end = program.getCode().size();
  bool isPastEnd = opcode == Opcode::CodeCopy && start->isConstant() &&
                   start->bits >= end && start->bits < INT32_MAX;
  if (input.isDeployment && opcode == Opcode::CallDataCopy) {
    source = graph.make(Opcode::CallDataSize, {});
  } else if (input.isDeployment && isPastEnd) {
    opcode = Opcode::CallDataCopy;
    source = graph.add(source, -Word(end));
  } else if (isPastEnd && source == start && size->isConstant() &&
             size->bits == Word::numBytes) {
    if (auto index = program.getImmutable(source->bits.low64())) {
      keep(graph.createEffect(Opcode::MStore,
                              {operands[0], graph.immutable(*index)}));
      return;
    }
  }
  keep(graph.createEffect(opcode, operands));
}

void SsaBuilder::step(const Instruction &instruction) {
  Opcode opcode = instruction.opcode;
  const OpcodeTraits &info = traits(opcode);
  if (instruction.pushesImmutable)
    return stack.push_back(
        graph.immutable(*program.getImmutable(instruction.pc + 1)));
  if (isPush(opcode))
    return stack.push_back(graph.constant(instruction));
  if (opcode == Opcode::Pc)
    return stack.push_back(graph.constant(instruction.pc));
  if (info.kind == OpcodeKind::Stack)
    return shuffle(stack, opcode);

  graph.setPc(instruction.pc);
  auto operands = popOperands(stack, opcode);
  if (info.kind == OpcodeKind::Pure) {
    stack.push_back(inputTerms.build(opcode, operands));
    if (showsArgumentType(stack.back()))
      keep(stack.back());
  } else if (opcode == Opcode::CodeCopy || opcode == Opcode::CallDataCopy) {
    copy(opcode, operands);
  } else if (info.kind == OpcodeKind::Write) {
    keep(graph.createEffect(opcode, operands));
  } else if (info.kind == OpcodeKind::Call) {
    stack.push_back(keep(graph.createEffect(opcode, operands)));
  } else {
    stack.push_back(read(opcode, operands));
  }
}

void SsaBuilder::leave() {
  llvm::SmallVector<Term *, 4> results;
  for (auto [origin, term] : llvm::zip_equal(signature->results, stack))
    if (origin == Signature::computed)
      results.push_back(term);
  setExitOperands(results);
}

/// Looks through the unpacking of a pointer, and through `p | (p == 0) * c`, by
/// which Solidity makes an empty one fail.
static Term *findPointerVariable(Term *term) {
  auto replacesZero = [](const Term *product) {
    return product->is(Opcode::Mul) &&
           product->operands[0]->is(Opcode::IsZero) &&
           product->operands[1]->isConstant();
  };
  while (true) {
    ArrayRef<Term *> parts = term->operands;
    if (term->is(Opcode::Shr) ||
        (term->is(Opcode::Or) && replacesZero(parts[0])))
      term = parts[1];
    else if (term->is(Opcode::And) ||
             (term->is(Opcode::Or) && replacesZero(parts[1])))
      term = parts[0];
    else
      return term;
  }
}

/// A variable holds only what the contract's own code put there. That is known
/// for storage only if the constructor is.
void SsaBuilder::switchOn(Term *target) {
  setExitOperands(target);
  target = findPointerVariable(target);
  bool isKept = target->is(Opcode::SLoad) || target->kind == Kind::Immutable;
  bool isLocal = target->is(Opcode::MLoad) || target->kind == Kind::Phi ||
                 target->kind == Kind::Symbol ||
                 target->kind == Kind::HelperResult;
  blocks[current].isOpenEnded =
      isKept ? !program.hasKnownConstructor() : !isLocal;
}

void SsaBuilder::call(const Signature &callee) {
  if (stack.size() < callee.numParameters)
    return;
  Stack given(stack.rbegin(), stack.rbegin() + callee.numParameters);
  stack.pop_back_n(given.size());
  Term *call =
      keep(graph.create(Kind::HelperCall, given, nodes[current].block->pc));
  if (!callee.returnAddress)
    return;
  uint32_t numComputed = 0;
  for (int depth : callee.results)
    stack.push_back(depth == Signature::computed
                        ? graph.create(Kind::HelperResult, call, numComputed++)
                        : given[depth]);
  if (nodes[current].exit == Exit::Leave)
    leave();
  else if (nodes[current].exit == Exit::Switch)
    switchOn(given[*callee.returnAddress]);
}

void SsaBuilder::branch(Term *condition) {
  FlowNode &node = nodes[current];
  std::optional<bool> taken =
      isOptimistic ? inputTerms.decide(condition) : std::nullopt;
  if (taken || node.successors[0] == node.successors[1]) {
    node.exit = Exit::Jump;
    node.successors.assign(1, node.successors[taken == false]);
    return;
  }
  auto [plain, negated] = graph.getCondition(condition);
  if (negated)
    std::swap(node.successors[0], node.successors[1]);
  setExitOperands(plain);
}

void SsaBuilder::runBlock(const CodeBlock &block) {
  Exit exit = nodes[current].exit;
  if (exit == Exit::Revert || exit == Exit::TooLarge)
    return;
  for (const Instruction &instruction : block.body)
    step(instruction);
  graph.setPc(block.last.pc);
  auto operands = popOperands(stack, block.last.opcode);
  if (exit == Exit::Branch)
    branch(operands[1]);
  else if (exit == Exit::Succeed)
    setExitOperands(operands);
  else if (exit == Exit::Switch)
    switchOn(operands[0]);
  else if (exit == Exit::Leave)
    leave();
}

/// The node to run next: an earlier one if what it assumed has proved wrong.
uint32_t SsaBuilder::findNext() {
  constexpr unsigned maxRunsPerNode = 32;
  uint32_t next = current + 1;
  ++numRuns;
  for (uint32_t target : nodes[current].successors) {
    if (target > current)
      continue;
    // Folding can cut off the first entry of a loop that has two.
    if (isOptimistic && (!blocks[target].isReached ||
                         numRuns > maxRunsPerNode * nodes.size())) {
      isOptimistic = false;
      headers.clear();
      function.roots.clear();
      return 0;
    }
    LoopHeader &header = headers[target];
    for (auto [slot, assumed] : llvm::enumerate(header.stack)) {
      if (assumed == stack[slot] ||
          (assumed->kind == Kind::Phi && assumed->home == target))
        continue;
      header.varies.set(slot);
      next = std::min(next, target);
    }
  }
  if (next <= current)
    function.roots.resize(headers[next].numRoots);
  return next;
}

void SsaBuilder::run() {
  nodes.resize(explored.size());
  blocks.resize(explored.size());
  for (unsigned depth = 0; signature && depth < signature->numParameters;
       ++depth)
    function.parameters.push_back(graph.create(Kind::Symbol, {}, depth));

  for (; current < nodes.size(); current = findNext()) {
    blocks[current] = {};
    if (!enter()) {
      nodes[current] = {.block = explored[current].block};
      continue;
    }
    blocks[current].isReached = true;
    const FlowNode &node = nodes[current] = explored[current];
    if (node.callee)
      call(*node.callee);
    else
      runBlock(*node.block);
    blocks[current].stack = graph.save<Term *>(stack);
  }
}

/// Folding may have left more nodes that can only revert.
static void dropDoomedNodes(SsaFunction &function) {
  llvm::BitVector survivors = function.flow.findSurvivors();
  if (survivors.all())
    return;
  for (auto [index, node] : llvm::enumerate(function.flow.nodes)) {
    if (!survivors[index]) {
      node = {.block = node.block};
      function.blocks[index] = {.isReached = index == 0};
    }
    for (uint32_t &target : node.successors)
      if (target != FlowGraph::revert && !survivors[target])
        target = FlowGraph::revert;
  }
  std::erase_if(function.roots,
                [&](const Term *root) { return !survivors[root->home]; });
}

std::unique_ptr<SsaFunction> lift::buildSsa(const Program &program,
                                            FlowGraph flow, const Input &input,
                                            const Signature *signature) {
  auto function = std::make_unique<SsaFunction>(program);
  SsaBuilder(program, flow, input, signature, *function).run();
  dropDoomedNodes(*function);
  return function;
}

void SsaFunction::markLive() {
  Predecessors predecessors(flow.nodes);
  std::vector<Term *> pending = roots;
  for (const SsaBlock &block : blocks)
    llvm::append_range(pending, block.exitOperands);
  while (!pending.empty()) {
    Term *term = pending.back();
    pending.pop_back();
    if (std::exchange(term->isLive, true))
      continue;
    llvm::append_range(pending, term->operands);
    if (term->kind == Kind::Phi)
      for (uint32_t source : predecessors.of(term->home))
        pending.push_back(blocks[source].stack[term->index]);
  }
}
