//===- Emitter.cpp - From terms to operations -----------------------------===//

#include "lib/Lift/Emitter.h"

#include "lib/Dialect/EVM/Locations.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::evm;
using namespace vetsc::lift;
using Exit = FlowNode::Exit;
using Kind = Term::Kind;

constexpr StringLiteral unknownTarget = "jump to an unknown target";

Locator::Locator(MLIRContext &context, const Program &program,
                 const SourceMap &map)
    : context(context), map(map),
      known(program.getInstructions().back().pc + 1) {
  for (const std::string &file : map.files)
    files.push_back(StringAttr::get(&context, file));
}

Location Locator::make(uint32_t pc, const SourceMap::Position *position) {
  FileLineColLoc source;
  if (position)
    source = FileLineColLoc::get(files[position->file], position->line,
                                 position->column);
  return getCodeLocation(&context, pc, source);
}

Location Locator::get(uint32_t pc) {
  if (const void *location = known[pc].load(std::memory_order_acquire))
    return Location::getFromOpaquePointer(location);
  Location location = make(pc, map.lookup(pc));
  known[pc].store(location.getAsOpaquePointer(), std::memory_order_release);
  return location;
}

Location Locator::getEntry(uint32_t pc, const FlowGraph &flow) {
  const SourceMap::Position *contract = map.lookup(0);
  for (const FlowNode &node : flow.nodes)
    if (const SourceMap::Position *position = map.lookup(node.block->pc))
      if (!contract || position->line != contract->line ||
          position->file != contract->file)
        return make(pc, position);
  return get(pc);
}

namespace {

class Emitter {
public:
  Emitter(const SsaFunction &function, Locator &locator,
          const HelperSymbols &helpers, Region &body)
      : function(function), nodes(function.flow.nodes), locator(locator),
        helpers(helpers), body(body), builder(body.getContext()),
        loc(body.getLoc()), word(getWordType(body.getContext())),
        values(function.terms.getTerms().size()), blocks(nodes.size()) {}

  void run();

private:
  void createBlocks();
  void emit(const Term &term);
  Value emitPure(const Term &term, ArrayRef<Value> operands);
  Value emitEffect(Opcode opcode, ArrayRef<Value> operands);
  Value emitCall(Opcode opcode, ArrayRef<Value> operands);
  void emitHelperCall(const Term &call, ArrayRef<Value> operands);
  void emitExit(uint32_t node);
  void emitSwitch(uint32_t node, Value target);

  Value getConstant(const Word &value);
  SmallVector<Value, 7> getValues(ArrayRef<Term *> terms) const {
    return llvm::map_to_vector<7>(
        terms, [&](const Term *term) { return values[term->number]; });
  }
  Block *getBlock(uint32_t node);
  SmallVector<Value> getArguments(uint32_t source, uint32_t target) const;

  template <typename Op, typename... Arguments>
  Op create(Arguments &&...arguments) {
    return Op::create(builder, loc, std::forward<Arguments>(arguments)...);
  }

  const SsaFunction &function;
  ArrayRef<FlowNode> nodes;
  Locator &locator;
  const HelperSymbols &helpers;
  Region &body;
  OpBuilder builder;
  Location loc;
  Type word;
  /// By the number of a term.
  std::vector<Value> values;
  /// By node. A node that only its predecessor's jump reaches shares its block.
  std::vector<Block *> blocks;
  DenseMap<Word, Value> constants;
  Block *revertBlock = nullptr;
  llvm::SmallDenseMap<const Term *, CallHelperOp, 1> calls;
  std::array<std::optional<OperationName>, size_t(Opcode::Clz) + 1> names;
};

} // namespace

void Emitter::createBlocks() {
  Predecessors predecessors(nodes);
  Block &entry = body.emplaceBlock();
  for (const Term *parameter : function.parameters)
    values[parameter->number] = entry.addArgument(word, loc);
  for (uint32_t node = 0; node < nodes.size(); ++node) {
    if (!function.blocks[node].isReached)
      continue;
    ArrayRef<uint32_t> sources = predecessors.of(node);
    if (sources.empty())
      blocks[node] = &entry;
    else if (sources.size() == 1 && nodes[sources[0]].exit == Exit::Jump &&
             function.blocks[node].phis.empty())
      blocks[node] = blocks[sources[0]];
    else
      blocks[node] = &body.emplaceBlock();
    for (const Term *phi : function.blocks[node].phis)
      if (phi->isLive)
        values[phi->number] =
            blocks[node]->addArgument(word, locator.get(phi->pc));
  }
}

/// Adds a constant if no term is it.
Value Emitter::getConstant(const Word &value) {
  Value &constant = constants[value];
  if (!constant) {
    OpBuilder start = OpBuilder::atBlockBegin(&body.front());
    constant = ConstantOp::create(start, start.getUnknownLoc(), word, value);
  }
  return constant;
}

Value Emitter::emitPure(const Term &term, ArrayRef<Value> operands) {
  if (term.operands.empty())
    return create<EnvOp>(word, term.opcode);
  if (term.is(Opcode::CallDataLoad))
    return create<CallDataLoadOp>(word, operands[0]);
  std::optional<OperationName> &name = names[size_t(term.opcode)];
  if (!name)
    name = getArithmeticName(builder.getContext(), term.opcode);
  return builder
      .insert(Operation::create(loc, *name, word, operands, NamedAttrList(),
                                nullptr, {}, 0))
      ->getResult(0);
}

Value Emitter::emitCall(Opcode opcode, ArrayRef<Value> operands) {
  if (opcode == Opcode::Create || opcode == Opcode::Create2)
    return create<CreateOp>(word, operands[0], operands[1], operands[2],
                            opcode == Opcode::Create2 ? operands[3] : Value());
  ArrayRef<Value> ranges = operands.take_back(4);
  bool hasValue = opcode == Opcode::Call || opcode == Opcode::CallCode;
  return create<CallOp>(word, opcode, operands[0], operands[1],
                        hasValue ? operands[2] : getConstant(0), ranges[0],
                        ranges[1], ranges[2], ranges[3]);
}

Value Emitter::emitEffect(Opcode opcode, ArrayRef<Value> operands) {
  using enum Opcode;
  switch (opcode) {
  case MLoad:
    return create<MLoadOp>(word, operands[0]);
  case SLoad:
    return create<SLoadOp>(word, operands[0]);
  case TLoad:
    return create<TLoadOp>(word, operands[0]);
  case Keccak256:
    return create<KeccakOp>(word, operands[0], operands[1]);
  case MStore:
    create<MStoreOp>(operands[0], operands[1]);
    return {};
  case MStore8:
    create<MStore8Op>(operands[0], operands[1]);
    return {};
  case SStore:
    create<SStoreOp>(operands[0], operands[1]);
    return {};
  case TStore:
    create<TStoreOp>(operands[0], operands[1]);
    return {};
  default:
    break;
  }
  if (traits(opcode).kind == OpcodeKind::Call)
    return emitCall(opcode, operands);
  if (isQuery(opcode))
    return create<QueryOp>(word, opcode,
                           operands.empty() ? Value() : operands[0]);
  if (isLog(opcode)) {
    create<LogOp>(operands[0], operands[1], operands.drop_front(2));
  } else {
    ArrayRef<Value> range = operands.take_back(3);
    create<CopyOp>(opcode, range[0], range[1], range[2],
                   opcode == ExtCodeCopy ? operands[0] : Value());
  }
  return {};
}

void Emitter::emitHelperCall(const Term &call, ArrayRef<Value> operands) {
  const HelperSymbol &helper = helpers.at(call.index);
  SmallVector<Type> results(nodes[call.home].callee->countComputed(), word);
  calls[&call] = create<CallHelperOp>(results, helper.name.getValue(), operands,
                                      helper.access <= Mutability::View);
}

void Emitter::emit(const Term &term) {
  Value &value = values[term.number];
  if (term.kind == Kind::Phi || term.kind == Kind::Symbol)
    return;
  loc = term.isConstant() ? builder.getUnknownLoc() : locator.get(term.pc);
  SmallVector<Value, 7> operands = getValues(term.operands);
  switch (term.kind) {
  case Kind::Pure:
    value = emitPure(term, operands);
    break;
  case Kind::Effect:
    value = emitEffect(term.opcode, operands);
    break;
  case Kind::Immutable:
    value = create<ImmutableOp>(word, term.index);
    break;
  case Kind::SetImmutable:
    create<SetImmutableOp>(term.index, operands[0]);
    break;
  case Kind::HelperCall:
    emitHelperCall(term, operands);
    break;
  case Kind::HelperResult:
    value = calls[term.operands[0]].getResult(term.index);
    break;
  default:
    value = constants[term.bits] = create<ConstantOp>(word, term.bits);
  }
}

Block *Emitter::getBlock(uint32_t node) {
  if (node != FlowGraph::revert)
    return blocks[node];
  if (!revertBlock) {
    revertBlock = &body.emplaceBlock();
    OpBuilder inside = OpBuilder::atBlockEnd(revertBlock);
    RevertOp::create(inside, loc);
  }
  return revertBlock;
}

SmallVector<Value> Emitter::getArguments(uint32_t source,
                                         uint32_t target) const {
  SmallVector<Value> arguments;
  if (target != FlowGraph::revert)
    for (const Term *phi : function.blocks[target].phis)
      if (phi->isLive)
        arguments.push_back(
            values[function.blocks[source].stack[phi->index]->number]);
  return arguments;
}

/// A pointer that holds no function makes Solidity's code fail.
void Emitter::emitSwitch(uint32_t node, Value target) {
  for (uint32_t callee : nodes[node].successors) {
    if (callee == FlowGraph::revert)
      continue;
    Value matches =
        create<EqOp>(word, target, getConstant(nodes[callee].block->pc));
    Block *next = &body.emplaceBlock();
    next->moveBefore(&body, std::next(builder.getBlock()->getIterator()));
    create<CondBranchOp>(matches, getArguments(node, callee), ValueRange(),
                         blocks[callee], next);
    builder.setInsertionPointToEnd(next);
  }
  if (function.blocks[node].isOpenEnded)
    create<UnresolvedOp>(unknownTarget);
  else
    create<RevertOp>();
}

void Emitter::emitExit(uint32_t index) {
  const FlowNode &node = nodes[index];
  ArrayRef<uint32_t> targets = node.successors;
  if (node.exit == Exit::Jump && targets[0] > index &&
      blocks[targets[0]] == blocks[index])
    return;
  loc = locator.get(node.callee ? node.block->pc : node.block->last.pc);
  SmallVector<Value, 7> operands =
      getValues(function.blocks[index].exitOperands);
  bool neverReturns = node.callee && !node.callee->returnAddress;
  if (node.exit == Exit::Jump)
    create<BranchOp>(getArguments(index, targets[0]), blocks[targets[0]]);
  else if (node.exit == Exit::Branch)
    create<CondBranchOp>(operands[0], getArguments(index, targets[0]),
                         getArguments(index, targets[1]), getBlock(targets[0]),
                         getBlock(targets[1]));
  else if (node.exit == Exit::Switch)
    emitSwitch(index, operands[0]);
  else if (node.exit == Exit::UnknownTarget)
    create<UnresolvedOp>(unknownTarget);
  else if (node.exit == Exit::TooLarge)
    create<UnresolvedOp>("too many paths to lift");
  else if (node.exit == Exit::Revert || neverReturns)
    create<RevertOp>();
  else if (node.exit == Exit::Leave)
    create<LeaveOp>(operands);
  else if (operands.empty())
    create<StopOp>();
  else if (operands.size() == 1)
    create<SelfDestructOp>(operands[0]);
  else
    create<ReturnOp>(operands[0], operands[1]);
}

void Emitter::run() {
  createBlocks();
  // Constants and the environment come first, where FoldingBuilder finds them.
  std::vector<const Term *> rest;
  builder.setInsertionPointToEnd(&body.front());
  for (const Term *term : function.terms.getTerms()) {
    if (!term->isLive)
      continue;
    if (term->isConstant() || isEnvironment(term->opcode))
      emit(*term);
    else
      rest.push_back(term);
  }
  llvm::sort(rest, [](const Term *a, const Term *b) {
    return std::pair(a->home, a->number) < std::pair(b->home, b->number);
  });
  auto next = rest.begin();
  for (uint32_t node = 0; node < nodes.size(); ++node) {
    if (!blocks[node])
      continue;
    builder.setInsertionPointToEnd(blocks[node]);
    for (; next != rest.end() && (*next)->home == node; ++next)
      emit(**next);
    emitExit(node);
  }
}

void lift::emitBody(const SsaFunction &function, Locator &locator,
                    const HelperSymbols &helpers, Region &body) {
  Emitter(function, locator, helpers, body).run();
}
