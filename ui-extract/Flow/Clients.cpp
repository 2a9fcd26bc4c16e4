//===- Clients.cpp - How each client library spells a call ----------------===//

#include "ui-extract/Flow/Clients.h"

#include "ui-extract/Flow/Evaluator.h"

namespace vetsc::extract {

using Effect = ClientFunction::Effect;

static constexpr ClientFunction clientFunctions[] = {
    // viem, and wagmi's actions.
    {"writeContract", Effect::Send},
    {"writeContractAsync", Effect::Send},
    {"writeContractSync", Effect::Send},
    {"readContract", Effect::Read},
    {"simulateContract", Effect::Prepare},
    {"prepareWriteContract", Effect::Prepare},
    // wagmi's hooks, and thirdweb 4's `useContractWrite(contract, name)`.
    {"useContractWrite", Effect::Hook, 1},
    {"useWriteContract", Effect::Hook},
    {"usePrepareContractWrite", Effect::Prepare},
    {"useSimulateContract", Effect::Prepare},
    {"createUseWriteContract", Effect::Factory},
    {"useSendTransaction", Effect::Hook},
    {"usePrepareSendTransaction", Effect::Prepare},
    {"useSendCalls", Effect::Hook},
    {"useWriteContracts", Effect::Hook},
    {"sendCalls", Effect::Send},
    // scaffold-eth.
    {"useScaffoldContractWrite", Effect::Hook},
    {"useScaffoldWriteContract", Effect::Hook},
    // thirdweb 5.
    {"prepareContractCall", Effect::Send},
    {"prepareTransaction", Effect::Prepare},
    {"useSendAndConfirmTransaction", Effect::Hook},
    {"sendAndConfirmTransaction", Effect::Raw},
    // useDApp and Drizzle.
    {"useContractFunction", Effect::Hook, 1, true},
    {"useCacheSend", Effect::Hook, 1, true},
    // Moralis.
    {"useWeb3Contract", Effect::Hook},
    {"useWeb3ExecuteFunction", Effect::Hook},
    {"executeFunction", Effect::Send},
    // Calldata made by ethers, viem or web3.js, and raw sends.
    {"encodeFunctionData", Effect::Send, 0},
    {"encodeFunctionCall", Effect::Send, 0},
    {"sendTransaction", Effect::Raw},
    {"signTransaction", Effect::Raw},
    {"request", Effect::Raw},
};

/// Functions that return a contract, given its ABI or its name.
static constexpr StringRef contractMakers[] = {
    "Contract",        "contract",           "TruffleContract",
    "truffleContract", "getContract",        "useContract",
    "getContractAt",   "getContractFromAbi", "useScaffoldContract",
    "Interface"};

bool isContractKeeper(StringRef name) {
  return llvm::is_contained({"at", "attach", "clone", "connect", "deployed",
                             "new", "withConfig", "getFunction"},
                            name);
}

/// Members of a contract that are the library's, and no function of its ABI.
static constexpr StringRef contractHelpers[] = {"abi",
                                                "addListener",
                                                "allEvents",
                                                "defaults",
                                                "deploy",
                                                "deployTransaction",
                                                "deploymentTransaction",
                                                "events",
                                                "filters",
                                                "getAddress",
                                                "getDeployedCode",
                                                "getEvents",
                                                "getPastEvents",
                                                "listeners",
                                                "listenerCount",
                                                "emit",
                                                "estimate",
                                                "networks",
                                                "off",
                                                "on",
                                                "once",
                                                "provider",
                                                "queryFilter",
                                                "removeAllListeners",
                                                "removeListener",
                                                "runner",
                                                "setNetwork",
                                                "setProvider",
                                                "signer",
                                                "then",
                                                "catch",
                                                "waitForDeployment",
                                                "watchEvent",
                                                "isLoading",
                                                "error",
                                                "toString",
                                                "hasOwnProperty",
                                                "parseLog",
                                                "parseError",
                                                "parseTransaction",
                                                "decodeFunctionResult",
                                                "decodeEventLog",
                                                "getEvent",
                                                "getEventTopic",
                                                "getSighash"};

/// Members that lead to the functions, and what calling those then does.
static constexpr std::pair<StringRef, Mode> contractViews[] = {
    {"methods", Mode::Prepare},     {"functions", Mode::ByAbi},
    {"write", Mode::Send},          {"populateTransaction", Mode::Send},
    {"read", Mode::Read},           {"callStatic", Mode::Read},
    {"estimateGas", Mode::Nothing}, {"simulate", Mode::Send},
    {"contract", Mode::ByAbi},      {"data", Mode::ByAbi},
    {"interface", Mode::ByAbi},     {"options", Mode::ByAbi}};

/// What may follow a function's name, or web3's `methods.name(...)`.
static constexpr std::pair<StringRef, Mode> methodEndings[] = {
    {"send", Mode::Send},      {"sendTransaction", Mode::Send},
    {"cacheSend", Mode::Send}, {"populateTransaction", Mode::Send},
    {"encodeABI", Mode::Send}, {"getData", Mode::Send},
    {"call", Mode::Read},      {"staticCall", Mode::Read},
    {"cacheCall", Mode::Read}, {"estimateGas", Mode::Nothing}};

/// The members of a hook's result that send.
static constexpr StringRef hookSenders[] = {"write",
                                            "writeAsync",
                                            "writeContract",
                                            "writeContractAsync",
                                            "mutate",
                                            "mutateAsync",
                                            "send",
                                            "sendTransaction",
                                            "sendTransactionAsync",
                                            "runContractFunction",
                                            "sendCalls",
                                            "sendCallsAsync",
                                            "writeContracts",
                                            "fetch"};

ArrayRef<ClientFunction> allClientFunctions() { return clientFunctions; }

const ClientFunction *findClientFunction(StringRef name) {
  const auto *row =
      llvm::find_if(clientFunctions, [&](const ClientFunction &row) {
        return row.name == name;
      });
  return row == std::end(clientFunctions) ? nullptr : row;
}

static std::optional<Mode> modeIn(ArrayRef<std::pair<StringRef, Mode>> table,
                                  StringRef name) {
  for (auto [key, mode] : table)
    if (key == name)
      return mode;
  return std::nullopt;
}

bool isAbi(const Value &value) {
  return value.is(Sort::Object) && value.node->is(Kind::Array) &&
         llvm::any_of(value.node->kids, [](const Node *entry) {
           return entry->is(Kind::String)
                      ? entry->text.starts_with("function ")
                      : entry->property("inputs") != nullptr;
         });
}

static bool soundsLikeContract(StringRef name) {
  return name.ends_with_insensitive("contract") ||
         name.ends_with_insensitive("instance");
}

static Values contractMember(const Value &contract, StringRef name,
                             const Node *at) {
  if (std::optional<Mode> mode = modeIn(contractViews, name);
      mode && contract.mode == Mode::ByAbi &&
      !(at->parent->is(Kind::Call) && at->position() == 0))
    return contract.in(*mode);
  if (llvm::is_contained({"address", "_address", "target", "getAddress"}, name))
    return contract.in(Mode::Nothing);
  if (contract.mode == Mode::ByAbi && is_contained(contractHelpers, name))
    return Value{Sort::Library, at, nullptr, name};
  if (name == "encodeFunctionData" || name == "sendTransaction")
    return Value{Sort::Library, at, nullptr, name};
  return contract.with(Sort::Method, name);
}

Values Evaluator::clientMember(const Value &object, StringRef name,
                               const Node *at) {
  Value unknown{Sort::Unknown, object.node, object.env, name};
  switch (object.sort) {
  case Sort::Contract: {
    Values values = contractMember(object, name, at);
    if (object.guessed)
      values.add(unknown);
    return values;
  }
  case Sort::Method:
  case Sort::Prepared:
    if (std::optional<Mode> mode = modeIn(methodEndings, name))
      return object.in(*mode);
    if (name == "apply")
      return object;
    // What was taken for a contract held one.
    return clientMember(object.with(Sort::Unknown, object.text), name, at);
  case Sort::Writer:
    return is_contained(hookSenders, name) ? object : object.with(Sort::State);
  case Sort::Request:
    if (llvm::is_contained(
            {"mutate", "mutateAsync", "handleSubmit", "submitForm"}, name)) {
      Values handlers = option(object, "mutationFn");
      handlers.add(option(object, "onSubmit"));
      handlers.add(eval(object.node->kid(1), object.env));
      return handlers;
    }
    return object;
  case Sort::Emit:
    return object;
  default:
    break;
  }
  if (name == "methods")
    return Value{Sort::Contract,
                 object.node ? object.node : at,
                 object.env,
                 {},
                 Mode::Prepare};
  if (object.is(Sort::Library) && !soundsLikeContract(object.text))
    return Value{Sort::Library, at, nullptr, name};
  unknown.guessed = true;
  Values values = unknown;
  if (soundsLikeContract(object.text) || object.text == "contracts") {
    // Drizzle files its contracts under their names.
    Value contract{Sort::Contract, object.node, object.env, {},
                   Mode::ByAbi,    true};
    values.add(object.text == "contracts"
                   ? Value{Sort::Contract, at, nullptr, {}, Mode::ByAbi, true}
                   : contractMember(contract, name, at));
  }
  return values;
}

std::optional<Values> Evaluator::clientCall(const Value &callee, Term site) {
  Value made{Sort::Contract, site.node, site.env};
  if (callee.is(Sort::Contract))
    return callee.in(callee.mode == Mode::Nothing ? callee.mode : Mode::ByAbi);
  if (callee.is(Sort::Writer) &&
      findClientFunction(callee.text)->effect == Effect::Factory &&
      site.node->calleeName().starts_with("use"))
    return callee;
  if (callee.is(Sort::Method)) {
    if (callee.mode == Mode::Prepare)
      return Value{Sort::Prepared, site.node, site.env, callee.text,
                   Mode::Nothing};
    if (callee.text == "getFunction" && site.node->kid(1))
      return callee.with(Sort::Method, site.node->kids[1]->text);
    if (isContractKeeper(callee.text))
      return callee.with(Sort::Contract);
    return Value{Sort::Unknown, site.node};
  }
  if (!callee.isOpaque())
    return Value{Sort::Unknown, site.node};

  if (const ClientFunction *row = findClientFunction(callee.text)) {
    if (row->effect == Effect::Hook || row->effect == Effect::Factory)
      return Value{Sort::Writer, site.node, site.env, row->name};
    if (row->effect == Effect::Prepare || row->name == "prepareContractCall" ||
        row->name.starts_with("encode"))
      return Value{Sort::Request, site.node, site.env};
  }
  // TypeChain's `Auction__factory.connect(address, signer)`.
  const Node *object = site.node->kids[0]->kid(0);
  if (is_contained(contractMakers, callee.text) || callee.text == "deployed" ||
      (object && object->lastName().ends_with("__factory")))
    return made;
  // A minifier renames the class, but it still takes the ABI.
  if (site.node->is(Kind::New))
    for (const Node *argument : site.node->arguments())
      if (llvm::any_of(eval(argument, site.env), isAbi))
        return made;
  return std::nullopt;
}

} // namespace vetsc::extract
