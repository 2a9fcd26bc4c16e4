//===- Linker.cpp - Ties a call site to a function of a contract ----------===//

#include "ui-extract/Widgets/Linker.h"

#include "lib/EVM/Keccak.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace vetsc::extract {

using Functions = SmallVector<const AbiFunction *, 2>;
using EntryKind = AbiFunction::Kind;

/// The functions that a name, a signature or a selector may mean. Where only
/// the code is known, the name is hashed with each function's argument types.
static Functions functionsCalled(const Target &contract, StringRef spelling) {
  uint32_t selector = 0;
  bool isExact =
      spelling.starts_with("0x") && !spelling.getAsInteger(0, selector);
  if (std::optional<AbiFunction> stated = parseHumanSignature(spelling))
    std::tie(isExact, selector) = std::pair(true, stated->selector);
  Functions found;
  for (const AbiFunction &function : contract.functions)
    if (function.kind == EntryKind::Function &&
        (isExact ? function.selector == selector
         : function.name.empty()
             ? function.selector ==
                   selectorOf(spelling.str() + function.signature())
             : function.name == spelling))
      found.push_back(&function);
  return found;
}

static const AbiFunction *entryOf(const Target &contract, EntryKind kind) {
  auto found = llvm::find_if(
      contract.functions, [&](const AbiFunction &f) { return f.kind == kind; });
  return found == contract.functions.end() ? nullptr : &*found;
}

static bool accepts(const AbiFunction &function, const CallSite &site) {
  size_t given = site.arguments.terms.size(), wanted = function.inputs.size();
  return !site.arguments.exact ||
         (given >= wanted && given <= wanted + site.spareArguments);
}

static const AbiFunction *overloadFor(const Functions &functions,
                                      const CallSite &site) {
  for (const AbiFunction *function : functions)
    if (function->inputs.size() == site.arguments.terms.size())
      return function;
  for (const AbiFunction *function : functions)
    if (accepts(*function, site))
      return function;
  return functions.empty() ? nullptr : functions[0];
}

/// `auctionAbi`, `AUCTION_CONTRACT` and `Auction__factory` all say "auction".
static std::string coreOf(StringRef name) {
  std::string letters;
  for (char c : name.take_front(80))
    if (llvm::isAlnum(c))
      letters += llvm::toLower(c);
  StringRef core = letters;
  if (name.ends_with("__factory"))
    core.consume_back("factory");
  for (StringRef ending : {"abi", "json", "artifacts", "artifact", "address",
                           "instance", "contract"})
    core.consume_back(ending);
  return core.str();
}

static bool isCalled(const Target &contract, ArrayRef<StringRef> names) {
  std::string core = coreOf(contract.name);
  return !core.empty() && llvm::any_of(names, [&](StringRef name) {
    return coreOf(name) == core;
  });
}

/// Functions that many contracts inherit, and that tell none apart.
static bool isInherited(StringRef name) {
  static constexpr StringRef names[] = {"allowance",
                                        "approve",
                                        "balanceOf",
                                        "decimals",
                                        "decreaseAllowance",
                                        "getApproved",
                                        "increaseAllowance",
                                        "isApprovedForAll",
                                        "name",
                                        "owner",
                                        "ownerOf",
                                        "renounceOwnership",
                                        "safeTransferFrom",
                                        "setApprovalForAll",
                                        "supportsInterface",
                                        "symbol",
                                        "tokenByIndex",
                                        "tokenOfOwnerByIndex",
                                        "tokenURI",
                                        "totalSupply",
                                        "transfer",
                                        "transferFrom",
                                        "transferOwnership"};
  return is_contained(names, name);
}

Linker::Linker(Evaluator &evaluator, ArrayRef<Target> given)
    : reader(evaluator), abis(reader.all()), hasOwnTargets(given.empty()) {
  if (hasOwnTargets)
    targets = abis;
  llvm::append_range(targets, llvm::make_pointer_range(given));
}

/// The share of an ABI's own functions that a contract has.
static double likeness(const Target &abi, const Target &contract) {
  unsigned own = 0, shared = 0, all = 0, inherited = 0;
  for (const AbiFunction &function : abi.functions) {
    if (function.kind != EntryKind::Function)
      continue;
    bool has = llvm::any_of(contract.functions, [&](const AbiFunction &other) {
      return other.selector == function.selector || other.name == function.name;
    });
    ++all;
    own += !isInherited(function.name);
    (isInherited(function.name) ? inherited : shared) += has;
  }
  if (own)
    return double(shared) / own;
  // A token's interface alone fits only a contract that is little else.
  return all && inherited == all && all * 2 > contract.functions.size();
}

/// An ABI may be stale, or list only what the front end uses.
const Target *Linker::targetOfAbi(const Target &abi,
                                  ArrayRef<StringRef> names) {
  if (hasOwnTargets)
    return &abi;
  auto [entry, isNew] = targetsOfAbis.try_emplace(&abi);
  double best = 0.6;
  for (const Target *target : isNew ? targets : decltype(targets)()) {
    bool isNamed = isCalled(*target, StringRef(abi.name));
    double score = likeness(abi, *target);
    // Contracts with a common base look alike, but one ABI fits best.
    if (!isNamed && score < 1 &&
        llvm::any_of(
            abis,
            [&](const Target *other) {
              return likeness(*other, *target) > score &&
                     other->functions.size() > 4;
            }))
      continue;
    // A name counts for more where the ABI has too few functions to judge by.
    if (isNamed || isCalled(*target, names))
      score += isNamed && abi.functions.size() <= 3 ? 0.7 : 0.5;
    // Of several builds of a contract, the front end uses the one it imports.
    std::string tail = "/" + StringRef(abi.paths[0]).ltrim("./").str();
    score += llvm::any_of(target->paths, [&](const std::string &path) {
      return ("/" + path).ends_with(tail);
    });
    if (score > best)
      std::tie(best, entry->second) = std::pair(score, target);
  }
  return entry->second;
}

static bool changesState(const AbiFunction &function) {
  return function.mutability != "view" && function.mutability != "pure";
}

std::vector<StringRef> Linker::transactionNames() const {
  std::vector<StringRef> names;
  for (const Target *target : targets)
    for (const AbiFunction &function : target->functions)
      if (changesState(function) && !function.name.empty())
        names.push_back(function.name);
  return names;
}

void Linker::observe(const CallSite &site) {
  if (!site.guessed && !site.function.empty())
    if (const Node *maker = reader.identify(site.contract).maker)
      called[maker].insert(site.function);
}

/// The contract that has most of the functions which are called on an object.
const Target *Linker::targetOfMaker(const Node *maker) const {
  auto names = called.find(maker);
  if (names == called.end())
    return nullptr;
  for (const Target *target : targets) {
    size_t known = llvm::count_if(names->second.keys(), [&](StringRef name) {
      return !isInherited(name) && !functionsCalled(*target, name).empty();
    });
    if (known >= 2 && known * 2 > names->second.size())
      return target;
  }
  return nullptr;
}

const Target *Linker::targetWithFunction(const CallSite &site) const {
  const Target *found = nullptr;
  for (const Target *target : targets) {
    const AbiFunction *function =
        site.function.empty()
            ? entryOf(*target, EntryKind::Receive)
            : overloadFor(functionsCalled(*target, site.function), site);
    if (!function && site.function.empty())
      function = entryOf(*target, EntryKind::Fallback);
    if (function && accepts(*function, site))
      return target;
    if (function && !found && !site.guessed)
      found = target;
  }
  return found;
}

Linker::Callee Linker::calleeOf(const CallSite &site) {
  Identity identity = reader.identify(site.contract);
  // Of several contracts that the object may be, one with the function counts.
  Callee callee;
  int best = -1;
  for (const Target *abi : identity.abis) {
    const Target *target = targetOfAbi(*abi, identity.names);
    int fit =
        2 * !functionsCalled(*abi, site.function).empty() + (target != nullptr);
    if (fit > best)
      std::tie(best, callee) =
          std::pair(fit, Callee{target ? target : abi, abi, target != nullptr});
  }
  if (callee.contract)
    return callee;
  for (const Target *target : targets)
    if (isCalled(*target, identity.names))
      return {target, nullptr, !site.guessed};
  if (const Target *target = targetOfMaker(identity.maker))
    return {target, nullptr, true};
  return {targetWithFunction(site)};
}

static std::string missingFunction(const Target &contract, StringRef name) {
  std::string message =
      (contract.name + " has no function '" + name + "'").str();
  for (const AbiFunction &function : contract.functions)
    if (name.edit_distance_insensitive(function.name, true, 2) <= 2 &&
        name.size() > 4)
      return message + "; did you mean '" + function.name + "'?";
  return message;
}

/// What is wrong with a call of a function that exists, or nothing.
static std::string faultOf(const AbiFunction &function, const CallSite &site,
                           StringRef name) {
  if (function.kind == EntryKind::Function && !accepts(function, site))
    return llvm::formatv("'{0}' takes {1} argument{2}, but is given {3}", name,
                         function.inputs.size(),
                         function.inputs.size() == 1 ? "" : "s",
                         site.arguments.terms.size());
  if (site.sendsEther && function.mutability != "payable")
    return llvm::formatv("'{0}' is sent ether, but is not payable", name);
  return {};
}

/// Without an ABI, only its name says whether a function is a view.
static bool soundsLikeView(StringRef name) {
  return llvm::any_of<ArrayRef<StringRef>>(
      {"get", "is", "has", "balance", "total", "owner", "view", "fetch",
       "allowance"},
      [&](StringRef start) { return name.starts_with(start); });
}

/// An object that lacks the function may have been mistaken for its neighbour.
Linker::Callee Linker::corrected(Callee callee, StringRef function) {
  auto has = [&](const Target *contract) {
    return contract && !functionsCalled(*contract, function).empty();
  };
  if (!callee.contract || has(callee.contract) || has(callee.abi))
    return callee;
  for (const Target *abi : abis)
    if (const Target *target = targetOfAbi(*abi, {});
        has(abi) && target != callee.contract)
      return {target ? target : abi, abi};
  return callee;
}

/// The entry point that a name, a signature or bare ether reaches, or null.
static const AbiFunction *entryFor(const Target &contract, StringRef spelling,
                                   const CallSite &site) {
  if (!spelling.empty())
    return overloadFor(functionsCalled(contract, spelling), site);
  const AbiFunction *receive = entryOf(contract, EntryKind::Receive);
  return receive ? receive : entryOf(contract, EntryKind::Fallback);
}

static std::string selectorText(const AbiFunction &function) {
  if (function.kind == EntryKind::Function)
    return llvm::formatv("{0:x8}", function.selector);
  return function.kind == EntryKind::Receive ? "receive" : "fallback";
}

static bool hasNames(const Target &contract) {
  return llvm::none_of(contract.functions, [](const AbiFunction &function) {
    return function.kind == EntryKind::Function && function.name.empty();
  });
}

std::optional<Call> Linker::link(const CallSite &site) {
  auto [contract, abi, isSure] = corrected(calleeOf(site), site.function);
  StringRef name = site.function;
  name.consume_front("function ");
  Call call{.function = name.split('(').first.str(),
            .transacts = site.mode == Mode::Send ||
                         (site.mode == Mode::ByAbi && !soundsLikeView(name)),
            .sendsEther = site.sendsEther};
  if (!contract)
    return site.guessed ? std::nullopt : std::optional(call);
  call.contract = contract->name;

  // The library encodes the call by the front end's ABI, right or wrong.
  const AbiFunction *encoded =
      abi && !name.empty() ? entryFor(*abi, name, site) : nullptr;
  std::string spelling = encoded ? encoded->signature() : name.str();
  if (const AbiFunction *function = entryFor(*contract, spelling, site)) {
    call.selector = selectorText(*function);
    if (site.mode == Mode::ByAbi)
      call.transacts = changesState(*function);
    call.checked = isSure || (!abi && !site.guessed && !isInherited(name));
    AbiFunction declared = *function;
    if (encoded)
      declared.inputs = encoded->inputs;
    if (call.checked)
      call.fault =
          faultOf(declared, site, name.empty() ? call.selector : call.function);
    return call;
  }
  // web3.js 0.x and truffle-contract watch an event by calling it.
  bool mayBeEvent = site.mode == Mode::ByAbi && !abi && !name.empty() &&
                    llvm::isUpper(name[0]);
  if (site.guessed || mayBeEvent || reader.isEvent(name))
    return std::nullopt;
  // A proxy passes on what it lacks, and a hash may miss for a wrong type.
  call.checked = isSure && (encoded ? !entryOf(*contract, EntryKind::Fallback)
                                    : abi || hasNames(*contract));
  if (call.checked)
    call.fault = name.empty() ? contract->name + " does not accept bare ether"
                              : missingFunction(*contract, spelling);
  return call;
}

} // namespace vetsc::extract
