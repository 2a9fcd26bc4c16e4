//===- Wallet.cpp - Answers a page as a wallet and a node would -----------===//

#include "ui-extract/Browser/Wallet.h"

#include "lib/EVM/Abi.h"
#include "lib/EVM/Keccak.h"
#include "ui-extract/Browser/Records.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::browser;
using Value = nlohmann::json;

constexpr size_t maxReads = 64;
constexpr size_t maxBatch = 1000;
/// EIP-1193's code for a method that the provider lacks.
constexpr int unsupportedMethod = 4200;
/// The code with which nodes report a revert.
constexpr int executionReverted = 3;

Transaction browser::asSentBy(Transaction request, const Address &user) {
  for (size_t at = 4; at + Word::numBytes <= request.data.size();
       at += Word::numBytes)
    if (readWord(request.data, at) == request.from)
      copy(user.toBytes(), &request.data[at]);
  request.from = user;
  return request;
}

bool Wallet::understands(Json message) {
  if (message.isArray())
    return any_of(message.elements(),
                  [](Json one) { return !one.isArray() && understands(one); });
  StringRef family = message["method"].string().split('_').first;
  return is_contained({"eth", "net", "web3", "personal"}, family);
}

Value Wallet::answer(Json message) {
  readsLeft = maxBatch;
  auto answerOne = [&](Json request) {
    std::vector<Json> parameters = request["params"].elements();
    parameters.resize(2);
    Reply reply = dispatch(request["method"].string(), parameters);
    reply["jsonrpc"] = "2.0";
    std::optional<int64_t> id = request["id"].integer();
    reply["id"] = id ? Value(*id) : Value(request["id"].string().str());
    return reply;
  };
  if (!message.isArray())
    return answerOne(message);
  Value replies = Value::array();
  for (Json request : message.elements())
    if (replies.size() < maxBatch)
      replies.push_back(answerOne(request));
  return replies;
}

static Value failure(int code, const Twine &message) {
  return {{"error", {{"code", code}, {"message", message.str()}}}};
}

Wallet::Reply Wallet::dispatch(StringRef method, ArrayRef<Json> parameters) {
  if (method == "eth_call") {
    Transaction request = parseTransaction(parameters[0]);
    Receipt receipt = read(request);
    if (receipt.succeeded())
      return {{"result", toHexText(receipt.output)}};
    Reply reply = failure(executionReverted, "execution reverted");
    reply["error"]["data"] = toHexText(receipt.output);
    return reply;
  }
  if (method == "eth_sendTransaction")
    return {{"result", send(parseTransaction(parameters[0]))}};
  if (method == "wallet_switchEthereumChain") {
    chainId = wordIn(parameters[0]["chainId"]);
    return {{"result", nullptr}};
  }
  if (std::optional<Value> result = query(method, parameters[0], parameters[1]))
    return {{"result", *result}};
  if (refusedMethods.size() < 16)
    refusedMethods.insert(method.take_front(64).str());
  return failure(unsupportedMethod, "this wallet does not support " + method);
}

/// The answers that depend on nothing.
static const Value &fixedAnswers() {
  static const Value answers = Value::parse(R"({
    "web3_clientVersion": "vetsc", "net_listening": true, "eth_syncing": false,
    "eth_gasPrice": "0x1", "eth_maxPriorityFeePerGas": "0x1",
    "eth_estimateGas": "0x4c4b40",
    "eth_feeHistory": {"oldestBlock": "0x1", "baseFeePerGas": ["0x1", "0x1"],
                       "gasUsedRatio": [0.5], "reward": [["0x1"]]},
    "eth_newFilter": "0x1", "eth_newBlockFilter": "0x1", "eth_subscribe": "0x1",
    "eth_getFilterChanges": [], "eth_getFilterLogs": [],
    "eth_uninstallFilter": true, "eth_unsubscribe": true,
    "wallet_requestPermissions": [{"parentCapability": "eth_accounts"}],
    "wallet_getPermissions": [{"parentCapability": "eth_accounts"}],
    "wallet_revokePermissions": null, "wallet_addEthereumChain": null,
    "wallet_getCapabilities": {}, "wallet_watchAsset": true})");
  return answers;
}

std::optional<Value> Wallet::query(StringRef method, Json first, Json second) {
  Address subject = directory.guess(chain, toAddress(wordIn(first)));
  if (method == "eth_accounts" || method == "eth_requestAccounts")
    return Value::array({addressText(account)});
  if (method == "eth_coinbase")
    return addressText(account);
  if (method == "eth_chainId")
    return chainId.toHex();
  if (method == "net_version")
    return chainId.toDecimal();
  if (method == "eth_blockNumber")
    return chain.block.number.toHex();
  if (method == "eth_getBalance")
    return chain.world.balance(subject).toHex();
  if (method == "eth_getTransactionCount")
    return Word(chain.world.nonce(subject)).toHex();
  // Libraries refuse to call an address without code.
  if (method == "eth_getCode")
    return chain.world.isEmpty(subject)
               ? "0x00"
               : toHexText(chain.world.codeBytes(subject));
  if (method == "eth_getStorageAt")
    return chain.world.load(subject, wordIn(second)).toHex(64);
  pageReads.logs |= method == "eth_getLogs";
  if (std::optional<Value> record =
          Records(chain, directory, chainId).lookUp(method, first))
    return record;
  if (auto fixed = fixedAnswers().find(method.str());
      fixed != fixedAnswers().end())
    return *fixed;
  return std::nullopt;
}

Transaction Wallet::parseTransaction(Json fields) const {
  Transaction request{account, {}, wordIn(fields["value"])};
  if (!fields["to"].string().empty())
    request.to = toAddress(wordIn(fields["to"]));
  request.data = parseHexText(fields.firstOf({"data", "input"}).string())
                     .value_or(Bytes());
  return request;
}

/// Stands in for a contract that is not at hand. Zeros decode as any type, and
/// a user who holds and has approved plenty of each token gets furthest.
static Bytes standInAnswer(BytesRef data) {
  std::optional<uint32_t> selector = selectorIn(data);
  Word first;
  if (selector == selectorOf("decimals()"))
    first = 18;
  if (selector == selectorOf("balanceOf(address)") ||
      selector == selectorOf("allowance(address,address)"))
    first = Word(1) << 96;
  Bytes answer;
  appendWord(answer, first);
  answer.resize(size_t(32) * Word::numBytes);
  return answer;
}

/// Multicall3's `aggregate3`, through which wagmi makes its reads.
constexpr uint32_t aggregateSelector = 0x82ad56cb;

Bytes Wallet::readBatch(const Transaction &request) {
  BytesRef data = request.data;
  auto number = [&](uint64_t at) {
    return readWord(data, at).limitedTo(data.size());
  };
  uint64_t items = 4 + number(4) + Word::numBytes;
  AbiValue results;
  for (uint64_t i = 0; i < std::min(number(items - 32), maxBatch); ++i) {
    uint64_t item = items + number(items + i * Word::numBytes);
    uint64_t input = item + number(item + 64);
    Transaction inner{account, toAddress(readWord(data, item))};
    inner.data.resize(std::min<uint64_t>(number(input), 4096));
    copyPadded(inner.data, data, input + Word::numBytes);
    Receipt receipt{RunStatus::Reverted};
    if (selectorIn(inner.data) != aggregateSelector)
      receipt = read(inner);
    results.elements.push_back(
        {.elements = {{Word(receipt.succeeded())}, {.bytes = receipt.output}}});
  }
  return abiEncode(cantFail(AbiType::parseList("(bool,bytes)[]")),
                   {.elements = {results}});
}

Receipt Wallet::read(const Transaction &request) {
  if (!readsLeft)
    return {RunStatus::StepLimit};
  --readsLeft;
  if (!request.to)
    return chain.call(request);
  if (selectorIn(request.data) == aggregateSelector)
    return {.output = readBatch(request)};
  Transaction call = request;
  call.to = directory.resolve(chain, *request.to, request.data).address;
  if (!chain.world.code(*call.to))
    return {.output = standInAnswer(request.data)};
  if (pageReads.calls.size() < maxReads &&
      none_of(pageReads.calls, [&](const Transaction &earlier) {
        return earlier.to == request.to &&
               asSentBy(earlier, account).data == request.data;
      }))
    pageReads.calls.push_back(request);
  return chain.call(call);
}

Value Wallet::send(const Transaction &request) {
  Transaction transaction = request;
  Directory::Target target;
  if (request.to) {
    target = directory.resolve(chain, *request.to, request.data);
    transaction.to = target.address;
  }
  bool succeeded = chain.mine(transaction).receipt.succeeded();
  if (captured.size() < maxBatch)
    captured.push_back({request, target.artifact, succeeded});
  return Records::hashOf(chain.history.size() - 1);
}
