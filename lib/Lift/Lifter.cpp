//===- Lifter.cpp - From bytecode to an evm.contract ----------------------===//

#include "lib/Lift/Lifter.h"

#include "lib/Dialect/EVM/Locations.h"
#include "lib/Lift/Deployment.h"
#include "lib/Lift/Dispatcher.h"
#include "lib/Lift/Emitter.h"
#include "lib/Lift/Mutability.h"
#include "lib/Lift/Names.h"
#include "lib/Lift/Survey.h"
#include "mlir/IR/Threading.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::evm;
using namespace vetsc::lift;

namespace {

/// The creation code or the runtime code, while it is lifted.
struct Unit {
  Unit(MLIRContext &context, const Program &program, const SourceMap &map,
       const Input &helperInput, bool followsMemory)
      : survey(context, program, helperInput, followsMemory),
        locator(context, program, map) {}

  Survey survey;
  Locator locator;
  HelperSymbols helpers;
};

class ContractLifter {
public:
  ContractLifter(ContractOp contract, const Artifact &artifact)
      : context(*contract.getContext()), contract(contract), artifact(artifact),
        builder(OpBuilder::atBlockEnd(contract.getBody())) {}

  void run();

private:
  bool liftCreation(BytesRef code);
  void liftRuntime(const Program &program, const SourceMap &map);
  void liftHelpers(Unit &unit);
  FuncOp declare(EntryKind kind, Location loc,
                 std::optional<uint32_t> selector = {});
  void define(FuncOp op, SsaFunction &function, Unit &unit);
  bool refuseOtherFormat(BytesRef code);
  void reportReached(const Program &program, const llvm::BitVector &reached);
  void reportUnresolved();
  const AbiFunction *findInAbi(FuncOp op) const;
  std::string makeUnique(StringRef name, uint32_t suffix);

  MLIRContext &context;
  ContractOp contract;
  const Artifact &artifact;
  OpBuilder builder;
  llvm::StringSet<> names = {"constructor", "receive", "fallback"};
  std::vector<uint32_t> storedPointers;
  bool strippedArguments = false;
};

} // namespace

constexpr StringLiteral noFixedCode =
    "the constructor deploys code that it computes, or that is cut short";

static std::string toHex(uint32_t selector) {
  return llvm::utohexstr(selector, /*LowerCase=*/true, /*Width=*/8);
}

std::string ContractLifter::makeUnique(StringRef name, uint32_t suffix) {
  std::string unique = name.str();
  while (!names.insert(unique).second)
    unique += "_" + toHex(suffix);
  return unique;
}

const AbiFunction *ContractLifter::findInAbi(FuncOp op) const {
  switch (op.getKind()) {
  case EntryKind::Function:
    return artifact.findFunction(*op.getSelector());
  case EntryKind::Constructor:
    return artifact.findFunction(AbiFunction::Kind::Constructor);
  case EntryKind::Receive:
    return artifact.findFunction(AbiFunction::Kind::Receive);
  case EntryKind::Fallback:
    return artifact.findFunction(AbiFunction::Kind::Fallback);
  }
}

FuncOp ContractLifter::declare(EntryKind kind, Location loc,
                               std::optional<uint32_t> selector) {
  auto op = FuncOp::create(builder, loc, stringifyEntryKind(kind), kind,
                           Mutability::Payable, nullptr, nullptr, nullptr);
  op.setSelector(selector);
  const AbiFunction *abi = findInAbi(op);
  if (selector)
    op.setSymName(
        makeUnique(abi ? abi->name : "fn_" + toHex(*selector), *selector));
  if (abi && (selector || kind == EntryKind::Constructor)) {
    op.setArguments(abi->arguments());
    op.setSignature(selector ? abi->signature()
                             : "constructor(" + abi->arguments() + ")");
  }
  if (abi)
    attachNames(op, *abi);
  return op;
}

/// Runs in parallel for the functions of a contract.
void ContractLifter::define(FuncOp op, SsaFunction &function, Unit &unit) {
  function.markLive();
  emitBody(function, unit.locator, unit.helpers, op.getBody());
  if (!refusesEther(function))
    return;
  // An ABI can say `view` of a call, which old code cannot.
  const AbiFunction *abi = findInAbi(op);
  auto declared = symbolizeMutability(abi ? StringRef(abi->mutability) : "");
  if (op.getKind() == EntryKind::Constructor)
    op.setMutability(Mutability::NonPayable);
  else if (declared && declared != Mutability::Payable)
    op.setMutability(*declared);
  else
    op.setMutability(findAccess(
        function, [&](uint32_t pc) { return unit.helpers.at(pc).access; }));
}

void ContractLifter::liftHelpers(Unit &unit) {
  const Survey &survey = unit.survey;
  std::map<uint32_t, std::unique_ptr<SsaFunction>> functions;
  for (const auto &[entry, signature] : survey.getHelpers()) {
    auto &function = functions[entry->pc] =
        buildSsa(survey.getProgram(), survey.getHelperGraph(entry),
                 survey.getHelperInput(), &signature);
    function->markLive();
    HelperSymbol &helper = unit.helpers[entry->pc];
    helper.name = builder.getStringAttr(
        makeUnique("helper_" + std::to_string(entry->pc), entry->pc));
    if (llvm::any_of(function->flow.nodes, [](const FlowNode &node) {
          return node.exit == FlowNode::Exit::Succeed;
        }))
      helper.access = Mutability::NonPayable;
  }
  auto ofHelper = [&](uint32_t pc) { return unit.helpers.at(pc).access; };
  for (bool changed = true; std::exchange(changed, false);)
    for (auto &[pc, helper] : unit.helpers)
      if (Mutability access = findAccess(*functions[pc], ofHelper);
          access > helper.access) {
        helper.access = access;
        changed = true;
      }
  for (auto &[pc, helper] : unit.helpers)
    emitBody(
        *functions[pc], unit.locator, unit.helpers,
        HelperOp::create(builder, unit.locator.get(pc), helper.name).getBody());
}

/// Whether empty input runs code that no other input does.
static bool hasOwnCode(const FlowGraph &empty, const FlowGraph &other) {
  DenseSet<const CodeBlock *> shared;
  for (const FlowNode &node : other.nodes)
    shared.insert(node.block);
  return !empty.alwaysReverts() &&
         llvm::any_of(empty.nodes, [&](const FlowNode &node) {
           return !shared.contains(node.block);
         });
}

void ContractLifter::liftRuntime(const Program &program, const SourceMap &map) {
  contract.setRuntime(toHexText(program.getCode()));
  if (refuseOtherFormat(program.getCode()))
    return;
  Dispatch dispatch = findDispatch(program);
  std::vector<Input> inputs;
  for (uint32_t selector : llvm::make_first_range(dispatch.entryPcs))
    inputs.push_back(Input::forSelector(selector));
  size_t empty = inputs.size(), notEmpty = empty + 1, anySize = empty + 2;
  inputs.insert(inputs.end(), {{.isEmpty = true},
                               {.unmatched = &dispatch, .minSize = 1},
                               {.unmatched = &dispatch}});

  Unit unit(context, program, map, Input(), dispatch.usesMemory);
  unit.survey.addPointers(storedPointers);
  std::vector<FlowGraph> flows = unit.survey.explore(inputs);
  reportReached(program, unit.survey.getReached());

  std::vector<std::pair<FuncOp, size_t>> entries;
  auto add = [&](EntryKind kind, size_t i, uint32_t pc) {
    Location loc = unit.locator.getEntry(pc, flows[i]);
    entries.emplace_back(declare(kind, loc, inputs[i].selector), i);
  };
  for (auto [i, entry] : llvm::enumerate(dispatch.entryPcs))
    add(EntryKind::Function, i, entry.second);
  bool receives = hasOwnCode(flows[empty], flows[notEmpty]) &&
                  (artifact.findFunction(AbiFunction::Kind::Receive) ||
                   !artifact.findFunction(AbiFunction::Kind::Fallback));
  if (receives)
    add(EntryKind::Receive, empty, 0);
  if (size_t rest = receives ? notEmpty : anySize; !flows[rest].alwaysReverts())
    add(EntryKind::Fallback, rest, 0);

  liftHelpers(unit);
  parallelForEach(&context, entries, [&](std::pair<FuncOp, size_t> entry) {
    auto [op, i] = entry;
    define(op, *buildSsa(program, std::move(flows[i]), inputs[i]), unit);
  });
}

/// Solidity packs a function's offset in the runtime code below its offset in
/// the creation code.
static std::vector<uint32_t> findStoredPointers(const SsaFunction &function) {
  std::vector<uint32_t> offsets;
  for (const Term *term : function.terms.getTerms())
    if (term->isConstant() && term->bits.fitsIn64() &&
        term->bits > UINT32_MAX && uint32_t(term->bits.low64()) <= UINT16_MAX)
      offsets.push_back(uint32_t(term->bits.low64()));
  return offsets;
}

/// Returns false, with nothing lifted, if `code` is no creation code.
bool ContractLifter::liftCreation(BytesRef code) {
  Program program(code, Immutables());
  Input input{.isDeployment = true};
  Unit unit(context, program, artifact.codeMap, input, /*followsMemory=*/false);
  std::unique_ptr<SsaFunction> function =
      buildSsa(program, std::move(unit.survey.explore(input).front()), input);
  std::optional<Deployment> deployment = extractDeployment(program, *function);
  if (!deployment)
    return false;
  if (deployment->creationSize < code.size() &&
      !std::exchange(strippedArguments, true) &&
      liftCreation(code.take_front(deployment->creationSize)))
    return true;

  contract.setCreation(toHexText(code));
  if (!deployment->isFixed)
    contract.addUnanalysed(noFixedCode);
  contract->setLoc(unit.locator.get(0));
  FuncOp op =
      declare(EntryKind::Constructor, unit.locator.getEntry(0, function->flow));
  liftHelpers(unit);
  define(op, *function, unit);
  storedPointers = findStoredPointers(*function);
  liftRuntime(Program(deployment->runtime, deployment->immutables),
              artifact.deployedMap);
  return true;
}

/// No other code starts with 0xef (EIP-3541).
bool ContractLifter::refuseOtherFormat(BytesRef code) {
  constexpr unsigned prefixSize = 3, addressSize = 20;
  if (readWord(code, 0, prefixSize) == 0xef0100 &&
      code.size() == prefixSize + addressSize)
    contract.addUnanalysed("the account delegates to " +
                           toHexText(code.drop_front(prefixSize)) +
                           " (EIP-7702); vet the code at that address");
  else if (readWord(code, 0, 2) == 0xef00)
    contract.addUnanalysed("the code is in the EVM Object Format (EOF), which "
                           "is not supported; compile it as legacy bytecode");
  else
    return false;
  return true;
}

/// Damaged code fails wherever it is damaged, and would otherwise look safe.
void ContractLifter::reportReached(const Program &program,
                                   const llvm::BitVector &reached) {
  size_t end = program.getCode().size();
  std::vector<int32_t> offsets;
  bool endsOnPurpose = false, leavesCode = false;
  for (unsigned index : reached.set_bits()) {
    const CodeBlock &block = program.getBlocks()[index];
    if (block.pc < end)
      offsets.push_back(int32_t(block.pc));
    OpcodeKind kind = traits(block.last.opcode).kind;
    endsOnPurpose |=
        kind == OpcodeKind::Halt && (index > 0 || block.needs == 0);
    leavesCode |= kind == OpcodeKind::Jump && !block.body.empty() &&
                  isPush(block.body.back().opcode) &&
                  program.getConstants()[block.body.back().constant] >= end;
  }
  contract.setReached(offsets);
  if (leavesCode)
    contract.addUnanalysed("the code jumps past its end; it may be cut short");
  else if (!endsOnPurpose)
    contract.addUnanalysed("the code never stops, returns or reverts; it may "
                           "not be EVM bytecode");
}

void ContractLifter::reportUnresolved() {
  for (Operation &function : *contract.getBody())
    for (Block &block : function.getRegion(0))
      if (auto exit = dyn_cast<UnresolvedOp>(block.back()))
        contract.addUnanalysed(SymbolTable::getSymbolName(&function).strref() +
                               ": " + exit.getReason());
}

void ContractLifter::run() {
  if (!artifact.paths.empty())
    contract.setArtifactsAttr(builder.getStrArrayAttr(
        SmallVector<StringRef>(ArrayRef(artifact.paths))));
  if (!liftCreation(artifact.code)) {
    bool hasBoth = !artifact.deployedCode.empty() &&
                   artifact.deployedCode != artifact.code;
    if (hasBoth)
      contract.addUnanalysed(noFixedCode);
    const SourceMap &map = hasBoth || artifact.codeMap.positions.empty()
                               ? artifact.deployedMap
                               : artifact.codeMap;
    Program program(hasBoth ? artifact.deployedCode : artifact.code);
    contract->setLoc(Locator(context, program, map).get(0));
    liftRuntime(program, map);
  }
  reportUnresolved();
}

OwningOpRef<ContractOp> vetsc::liftContract(MLIRContext &context,
                                            const Artifact &artifact) {
  OpBuilder builder(&context);
  OwningOpRef<ContractOp> contract =
      ContractOp::create(builder, builder.getUnknownLoc(), artifact.name);
  ContractLifter(*contract, artifact).run();
  return contract;
}
