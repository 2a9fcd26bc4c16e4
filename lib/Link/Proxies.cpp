//===- Proxies.cpp - Gives a proxy its implementation's entry points ------===//

#include "lib/Dialect/EVM/FoldingBuilder.h"
#include "lib/EVM/Keccak.h"
#include "lib/Lift/Lifter.h"
#include "lib/Link/Forwarding.h"
#include "lib/Link/Inliner.h"
#include "lib/Link/Link.h"
#include "lib/Link/Members.h"
#include "lib/Memory/Recovery.h"
#include "lib/Witness/Witness.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::link;
using evm::EntryKind;

namespace {
/// Builds one contract out of a proxy and its implementation.
class ProxyLinker {
public:
  ProxyLinker(evm::ContractOp proxy, Pointer pointer,
              evm::ContractOp implementation);

  void run();

private:
  void deploy();
  Bytes findHarmlessInput();
  void replaceCode(BytesRef runtime);
  void buildConstructor(const std::map<Word, Word> &storage);
  void addEntry(evm::FuncOp entry, evm::FuncOp pattern);
  void resolve(evm::FuncOp function);
  void forbidUpgrades(evm::FuncOp function);

  evm::ContractOp proxy;
  Pointer pointer;
  evm::ContractOp implementation;
  /// Whether both were read from a chain, where they are deployed already.
  bool isLive;
  Address address, beacon = addressOf("beacon");
};
} // namespace

ProxyLinker::ProxyLinker(evm::ContractOp proxy, Pointer pointer,
                         evm::ContractOp implementation)
    : proxy(proxy), pointer(pointer), implementation(implementation) {
  std::optional<Address> given = parseAddress(implementation.getName());
  isLive = given && parseAddress(proxy.getName());
  address = given.value_or(addressOf("implementation"));
  if (pointer.kind == Pointer::Kind::Constant)
    (pointer.isBeacon ? beacon : address) = pointer.word;
}

/// Some proxies insist on calling their implementation when they are deployed.
/// Initialising stays a transaction of its own, so they are given a getter.
Bytes ProxyLinker::findHarmlessInput() {
  Bytes input;
  for (auto function : implementation.getOps<evm::FuncOp>())
    if (input.empty() && function.getSelector() &&
        function.getMutability() <= evm::Mutability::View &&
        function.getArguments() == "" &&
        llvm::count_if(function.getBody(), [](Block &block) {
          return isa<evm::CondBranchOp>(block.back());
        }) <= 1)
      appendWord(input, *function.getSelector(), sizeof(uint32_t));
  return input;
}

/// Lifts the proxy again, with the values that its immutables were given.
void ProxyLinker::replaceCode(BytesRef runtime) {
  Artifact artifact{proxy.getName().str()};
  artifact.code = runtime.vec();
  OwningOpRef<evm::ContractOp> lifted =
      liftContract(*proxy.getContext(), artifact);
  memory::recoverMemory(*lifted);
  proxy.getBodyRegion().takeBody(lifted->getBodyRegion());
  proxy.setRuntime(toHexText(runtime));
  pointer = findPointer(proxy).value_or(pointer);
}

/// Keeps of the implementation's constructor what computes its immutables. The
/// storage that it writes is not the proxy's.
static void keepImmutables(evm::FuncOp constructor) {
  evm::FoldingBuilder builder(constructor.getBody().front());
  for (Operation &op : llvm::make_early_inc_range(constructor.getOps())) {
    builder.moveTo(&op);
    if (auto test = dyn_cast<evm::CondBranchOp>(op)) {
      bool passes = evm::isRevertBlock(test.getFalseDest());
      if (passes || evm::isRevertBlock(test.getTrueDest()))
        test.getConditionMutable().assign(builder.constant(passes));
    } else if (isa<evm::SLoadOp, evm::SStoreOp, evm::ArgOp, evm::CallOp,
                   evm::InvokeOp, evm::CreateOp>(op)) {
      for (Value result : op.getResults())
        result.replaceAllUsesWith(buildUnknown(
            builder, op.getLoc(), "deployment of the implementation"));
      op.erase();
    }
  }
}

void ProxyLinker::buildConstructor(const std::map<Word, Word> &storage) {
  if (evm::FuncOp old = findEntry(proxy, EntryKind::Constructor))
    old.erase();
  evm::FuncOp constructor = addEmptyConstructor(proxy);
  evm::FoldingBuilder builder(constructor.getBody().front());
  Operation *end = &constructor.getBody().front().back();
  Location loc = end->getLoc();
  builder.moveTo(end);
  for (const auto &[slot, word] : storage)
    evm::SStoreOp::create(builder, loc, builder.constant(slot),
                          word == addressOf(deployerName)
                              ? builder.env(Opcode::Caller)
                              : builder.constant(word));
  if (evm::FuncOp own = findEntry(implementation, EntryKind::Constructor)) {
    keepImmutables(own);
    inlineBefore(end, own,
                 {builder.constant(address), builder.env(Opcode::Caller),
                  builder.constant(0)});
  } else {
    implementation.walk([&](evm::ImmutableOp read) {
      evm::SetImmutableOp::create(builder, loc, read.getIndex(),
                                  buildUnknown(builder, loc, "immutable"));
    });
  }
  memory::simplify(constructor.getBody());
}

void ProxyLinker::deploy() {
  World world;
  world.setCode(address, deployImplementation(implementation, address));
  world.setCode(beacon, assembleBeacon(address));

  Address target = pointer.isBeacon ? beacon : address;
  std::optional<DeployedProxy> deployed = deployProxy(proxy, world, target, {});
  if (!deployed)
    deployed = deployProxy(proxy, world, target, findHarmlessInput());
  if (deployed && deployed->runtime != proxy.getRuntimeBytes())
    replaceCode(deployed->runtime);

  bool isSlot = pointer.kind == Pointer::Kind::Slot;
  if (deployed && (!isSlot || deployed->storage[pointer.word] == target)) {
    proxy->setDiscardableAttr(
        bmg::constructorArgumentsAttrName,
        StringAttr::get(proxy.getContext(), toHexText(deployed->arguments)));
  } else {
    deployed = deployed.value_or(DeployedProxy{{}, proxy.getRuntimeBytes()});
    if (isSlot)
      deployed->storage[pointer.word] = target;
    proxy.setCreation(
        toHexText(assembleDeployer(deployed->runtime, deployed->storage)));
    proxy->setDiscardableAttr(bmg::standInAttrName,
                              UnitAttr::get(proxy.getContext()));
  }
  buildConstructor(deployed->storage);
  if (pointer.isBeacon)
    addMember(proxy, "beacon", bmg::MemberKind::Code, beacon,
              world.codeBytes(beacon), "");
}

/// What an upgrade leads to is another contract, which is not being vetted.
void ProxyLinker::forbidUpgrades(evm::FuncOp function) {
  static const Word standardSlot = keccak("eip1967.proxy.implementation") - 1;
  for (auto store : llvm::to_vector(function.getOps<evm::SStoreOp>()))
    if (const Word *slot = evm::getConstant(store.getAddress());
        slot &&
        (*slot == standardSlot ||
         (pointer.kind == Pointer::Kind::Slot && *slot == pointer.word)))
      revertAt(store);
}

/// Has `function` run the implementation where it would call it.
void ProxyLinker::resolve(evm::FuncOp function) {
  evm::FuncOp entry = function.getKind() == EntryKind::Fallback
                          ? findEntry(implementation, EntryKind::Fallback)
                          : findEntry(implementation, function.getSelector());
  for (Operation *call : findForwarding(function)) {
    Value callee = stripAddressMask(call->getOperand(1));
    assumeCode(callee, function);
    if (entry && mustSucceed(call))
      inlineCall(call, entry, {});
    else if (entry)
      continue;
    else
      revertAt(call);
    evm::FoldingBuilder builder(function.getBody().front());
    call->replaceAllUsesWith(
        SmallVector<Value>(call->getNumResults(), builder.constant(0)));
    call->erase();
    if (auto ask = callee.getDefiningOp<evm::InvokeOp>()) {
      assumeCode(ask.getCallee(), function);
      SmallVector<Value> results(ask.getNumResults(),
                                 builder.constant(address));
      results[0] = builder.constant(1);
      ask->replaceAllUsesWith(results);
      ask.erase();
    }
  }
  forbidUpgrades(function);
  memory::simplify(function.getBody());
}

/// Adds a copy of the proxy's `pattern` for the implementation's `entry`.
void ProxyLinker::addEntry(evm::FuncOp entry, evm::FuncOp pattern) {
  OpBuilder builder(pattern);
  auto copy = cast<evm::FuncOp>(builder.cloneWithoutRegions(*entry));
  // A getter is taken as it is, since what it returns gives variables their
  // names.
  bool isGetter = entry.getMutability() <= evm::Mutability::View &&
                  entry.getOps<evm::CallHelperOp>().empty();
  builder.cloneRegionBefore((isGetter ? entry : pattern).getBody(),
                            copy.getBody(), copy.getBody().end());
  for (auto other : proxy.getOps<evm::FuncOp>())
    if (other != copy && other.getName() == copy.getName())
      other.setSymName(("proxy_" + other.getName()).str());
}

void ProxyLinker::run() {
  if (!isLive)
    deploy();
  evm::FuncOp fallback = findEntry(proxy, EntryKind::Fallback);
  for (auto entry : implementation.getOps<evm::FuncOp>())
    if ((entry.getSelector() || entry.getKind() == EntryKind::Receive) &&
        findEntry(proxy, entry.getSelector()) == fallback)
      addEntry(entry, fallback);
  for (auto function : llvm::to_vector(proxy.getOps<evm::FuncOp>())) {
    if (function.getKind() == EntryKind::Constructor)
      continue;
    resolve(function);
    if (llvm::none_of(function.getOps(),
                      llvm::IsaPred<evm::StopOp, evm::ReturnOp,
                                    evm::SelfDestructOp, evm::UnresolvedOp>))
      function.erase();
  }

  // The user's corrections, and what the lifter left out, still apply.
  for (Operation &op : llvm::make_early_inc_range(*implementation.getBody()))
    if (isa<bmg::ActionOp, bmg::RoleOp>(op))
      op.moveBefore(proxy.getBody(), proxy.getBody()->end());
  copyUnanalysed(implementation, proxy);
  llvm::SmallSetVector<Attribute, 2> artifacts;
  for (ArrayAttr list :
       {proxy.getArtifactsAttr(), implementation.getArtifactsAttr()})
    if (list)
      artifacts.insert_range(list.getValue());
  if (!artifacts.empty())
    proxy.setArtifactsAttr(
        ArrayAttr::get(proxy.getContext(), artifacts.getArrayRef()));
  proxy->setDiscardableAttr(bmg::proxyAttrName,
                            UnitAttr::get(proxy.getContext()));
  addMember(proxy, implementation.getName(), bmg::MemberKind::Code, address,
            deployImplementation(implementation, address),
            "the proxy runs " + implementation.getName() +
                ", and is never upgraded");
}

//===----------------------------------------------------------------------===//
// Finding the implementation
//===----------------------------------------------------------------------===//

static bool canImplement(const Candidate &candidate, const Catalog &catalog) {
  constexpr uint32_t upgradeAndCall = 0x9623609d;
  return candidate.op && !candidate.isLibrary && !findPointer(candidate.op) &&
         !catalog.hasFunction(candidate, beaconSelector) &&
         !catalog.hasFunction(candidate, upgradeAndCall);
}

static const Candidate *findImplementation(evm::ContractOp proxy,
                                           const Pointer &pointer,
                                           Catalog &catalog) {
  for (const Directive *given : catalog.findDirectives(proxy.getName(), ""))
    return catalog.findByName(given->callee);
  if (pointer.kind == Pointer::Kind::Constant && !pointer.isBeacon)
    if (const Candidate *found = catalog.findByAddress(pointer.word, proxy))
      return found;
  const Records &records = catalog.getRecords(proxy);
  StringRef recorded = records.nameOfArgument(proxy.getName(), 0);
  if (pointer.isBeacon)
    recorded = records.nameOfArgument(recorded, 0);
  if (const Candidate *found = catalog.findByName(recorded))
    return found;
  const Candidate *only = nullptr;
  for (const Candidate &candidate : catalog.candidates())
    if (canImplement(candidate, catalog) && std::exchange(only, &candidate))
      return nullptr;
  return only;
}

static std::string explainMissing(evm::ContractOp proxy,
                                  const Pointer &pointer) {
  std::string text = "it is a proxy, and its implementation";
  if (pointer.kind == Pointer::Kind::Constant && !pointer.isBeacon)
    text += " at " + pointer.word.toHex(2 * addressBytes);
  if (pointer.kind == Pointer::Kind::Computed)
    return text +
           " is chosen at run time; vet each implementation, or name "
           "one with --link " +
           proxy.getName().str() + "=NAME";
  return text + " is not known; add its artifact to the inputs (with --link " +
         proxy.getName().str() +
         "=NAME if there are several), or vet the proxy's address with --rpc";
}

/// Whether all that the constructor stores is OpenZeppelin's mark against
/// initialising, so that the contract only works behind a proxy.
static bool needsProxy(evm::ContractOp contract) {
  static const std::array events = {keccak("Initialized(uint8)"),
                                    keccak("Initialized(uint64)")};
  evm::FuncOp constructor = findEntry(contract, EntryKind::Constructor);
  auto announces = [](evm::LogOp log) {
    const Word *topic = log.getTopics().empty()
                            ? nullptr
                            : evm::getConstant(log.getTopics()[0]);
    return topic && llvm::is_contained(events, *topic);
  };
  return constructor &&
         llvm::any_of(constructor.getOps<evm::LogOp>(), announces) &&
         llvm::all_equal(llvm::map_range(
             constructor.getOps<evm::SStoreOp>(),
             [](evm::SStoreOp store) -> Value { return store.getAddress(); }));
}

/// Turns `contract` into a minimal proxy for itself.
static void putBehindProxy(evm::ContractOp contract) {
  OwningOpRef<evm::ContractOp> implementation = contract.clone();
  Artifact artifact;
  artifact.code = assembleForwarding(addressOf("implementation"));
  OwningOpRef<evm::ContractOp> proxy =
      liftContract(*contract.getContext(), artifact);
  memory::recoverMemory(*proxy);
  contract.getBodyRegion().takeBody(proxy->getBodyRegion());
  contract.setRuntime(proxy->getRuntime());
  ProxyLinker(contract, *findPointer(contract), *implementation).run();
}

void link::linkProxies(ModuleOp module, Catalog &catalog) {
  struct Plan {
    evm::ContractOp proxy;
    Pointer pointer;
    OwningOpRef<evm::ContractOp> implementation;
  };
  std::vector<Plan> plans;
  llvm::SmallSetVector<const Candidate *, 2> merged;
  for (auto proxy : module.getOps<evm::ContractOp>()) {
    std::optional<Pointer> pointer = findPointer(proxy);
    if (!pointer)
      continue;
    const Candidate *found = findImplementation(proxy, *pointer, catalog);
    if (!found || found->op == proxy) {
      proxy.addUnanalysed(explainMissing(proxy, *pointer));
      continue;
    }
    plans.push_back({proxy, *pointer, catalog.load(*found)});
    if (found->op && !findPointer(found->op))
      merged.insert(found);
  }
  for (Plan &plan : plans) {
    ProxyLinker(plan.proxy, plan.pointer, *plan.implementation).run();
    if (findPointer(plan.proxy) || findPointer(*plan.implementation))
      plan.proxy.addUnanalysed("it passes its input on to code that is not "
                               "known, or whose failure it ignores");
  }
  for (const Candidate *candidate : merged)
    catalog.erase(*candidate);
  for (auto contract : module.getOps<evm::ContractOp>())
    if (needsProxy(contract))
      putBehindProxy(contract);
}
