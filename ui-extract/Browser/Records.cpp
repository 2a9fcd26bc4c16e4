//===- Records.cpp - Blocks, receipts and logs as a node reports them -----===//

#include "ui-extract/Browser/Records.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::browser;
using Value = nlohmann::json;

/// A hash here is a number with this bit set, so that it leads to its record.
constexpr Word hashMark = Word(1) << 255;

static std::string toHash(const Word &number) {
  return (number | hashMark).toHex(64);
}

static std::string emptyBloom() { return toHexText(Bytes(256)); }

Word browser::wordIn(Json value) {
  return Word::parse(value.string()).value_or(value.integer().value_or(0));
}

std::string Records::hashOf(size_t position) { return toHash(position); }

Word Records::blockNumber(Json tag) const {
  if (tag.string() == "earliest")
    return 0;
  return Word::parse(tag.string()).value_or(chain.block.number);
}

std::optional<Value> Records::lookUp(StringRef method, Json parameter) const {
  Word number = wordIn(parameter) ^ hashMark;
  bool isMined = number < chain.history.size();
  if (method == "eth_getBlockByNumber")
    return block(blockNumber(parameter));
  if (method == "eth_getBlockByHash")
    return block(number);
  if (method == "eth_getTransactionByHash")
    return isMined ? transaction(number.low64()) : Value();
  if (method == "eth_getTransactionReceipt")
    return isMined ? receipt(number.low64()) : Value();
  if (method == "eth_getLogs")
    return logs(parameter);
  return std::nullopt;
}

Value Records::block(const Word &number) const {
  if (number > chain.block.number)
    return nullptr;
  Word timestamp = chain.block.timestamp;
  for (const auto &mined : chain.history)
    if (mined->block.number == number && number != chain.block.number)
      timestamp = mined->block.timestamp;
  return {{"number", number.toHex()},
          {"hash", toHash(number)},
          {"parentHash", toHash(number - 1)},
          {"timestamp", timestamp.toHex()},
          {"miner", addressText(chain.block.coinbase)},
          {"nonce", "0x0000000000000000"},
          {"difficulty", "0x0"},
          {"extraData", "0x"},
          {"gasLimit", Word(blockGasLimit).toHex()},
          {"gasUsed", "0x0"},
          {"baseFeePerGas", "0x1"},
          {"logsBloom", emptyBloom()},
          {"transactions", Value::array()}};
}

/// The fields that a transaction, its receipt and its logs share.
Value Records::placeOf(size_t position) const {
  const Word &number = chain.history[position]->block.number;
  return {{"blockNumber", number.toHex()},
          {"blockHash", toHash(number)},
          {"transactionHash", hashOf(position)},
          {"transactionIndex", "0x0"}};
}

Value Records::transaction(size_t position) const {
  const Transaction &sent = chain.history[position]->transaction;
  Value record = placeOf(position);
  record.update({{"hash", hashOf(position)},
                 {"type", "0x0"},
                 {"chainId", chainId.toHex()},
                 {"nonce", Word(position).toHex()},
                 {"from", addressText(sent.from)},
                 {"to", nullptr},
                 {"value", sent.value.toHex()},
                 {"input", toHexText(sent.data)},
                 {"gas", Word(blockGasLimit).toHex()},
                 {"gasPrice", "0x1"},
                 {"v", (chainId * 2 + 35).toHex()},
                 {"r", Word(1).toHex(64)},
                 {"s", Word(1).toHex(64)}});
  if (sent.to)
    record["to"] = addressText(directory.nameOf(chain, *sent.to));
  return record;
}

Value Records::receipt(size_t position) const {
  const Mined &mined = *chain.history[position];
  Value record = transaction(position);
  record.update({{"status", mined.receipt.succeeded() ? "0x1" : "0x0"},
                 {"contractAddress", nullptr},
                 {"gasUsed", Word(mined.receipt.gasUsed).toHex()},
                 {"cumulativeGasUsed", Word(mined.receipt.gasUsed).toHex()},
                 {"effectiveGasPrice", "0x1"},
                 {"logsBloom", emptyBloom()},
                 {"logs", Value::array()}});
  if (!mined.transaction.to)
    record["contractAddress"] = addressText(mined.receipt.created);
  for (size_t index = 0; index < mined.receipt.logs.size(); ++index)
    record["logs"].push_back(log(position, index));
  return record;
}

Value Records::log(size_t position, size_t index) const {
  const LogRecord &entry = chain.history[position]->receipt.logs[index];
  Value record = placeOf(position);
  record.update(
      {{"address", addressText(directory.nameOf(chain, entry.account))},
       {"logIndex", Word(index).toHex()},
       {"removed", false},
       {"data", toHexText(entry.data)},
       {"topics", Value::array()}});
  for (const Word &topic : entry.topics)
    record["topics"].push_back(topic.toHex(64));
  return record;
}

/// A filter's field is nothing, one value or a list of alternatives.
static bool matches(Json field, function_ref<bool(const Word &)> isWanted) {
  std::vector<Json> values =
      field.isString() ? std::vector{field} : field.elements();
  return values.empty() ||
         any_of(values, [&](Json value) { return isWanted(wordIn(value)); });
}

Value Records::logs(Json filter) const {
  auto passes = [&](const LogRecord &entry) {
    std::vector<Json> topics = filter["topics"].elements();
    for (size_t i = 0; i < topics.size(); ++i)
      if (!matches(topics[i], [&](const Word &topic) {
            return i < entry.topics.size() && entry.topics[i] == topic;
          }))
        return false;
    return matches(filter["address"], [&](const Address &named) {
      return directory.guess(chain, named) == entry.account;
    });
  };
  Value found = Value::array();
  for (auto [position, mined] : enumerate(chain.history))
    if (blockNumber(filter["fromBlock"]) <= mined->block.number &&
        mined->block.number <= blockNumber(filter["toBlock"]))
      for (auto [index, entry] : enumerate(mined->receipt.logs))
        if (passes(entry))
          found.push_back(log(position, index));
  return found;
}
