//===- Calls.cpp - Reads captured transactions as a widget's calls --------===//

#include "ui-extract/Browser/Calls.h"

#include "lib/EVM/Abi.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::browser;

/// Whether `word` is what `entry` holds, in one of the usual units.
static bool comesFrom(const Word &word, const Entry &entry) {
  constexpr Word units[] = {1,    60, 3600, 86'400, 1'000'000, 1'000'000'000,
                            ether};
  std::optional<Word> typed = Word::parse(entry.value);
  // Other arguments are 0 and 1 by chance too often.
  if (!typed || *typed <= 1)
    return false;
  return (*typed >= 1000 && word == *typed / 1000) ||
         any_of(units, [&](const Word &unit) { return word == *typed * unit; });
}

/// Forms are given dates within the year, and no other value comes near those.
static extract::TimeUnit unitOf(const Word &word, const Word &now) {
  auto isNear = [&](const Word &seconds) {
    return seconds + year > now && seconds < now + year;
  };
  return isNear(word)          ? extract::TimeUnit::Seconds
         : isNear(word / 1000) ? extract::TimeUnit::Milliseconds
                               : extract::TimeUnit::None;
}

static std::vector<extract::Argument>
traceArguments(const AbiType &types, BytesRef data,
               const Operation &operation) {
  std::vector<extract::Argument> arguments;
  uint64_t offset = 4;
  for (const AbiType &type : types.elements) {
    extract::Argument &argument = arguments.emplace_back();
    Word word = readWord(data, offset);
    offset += type.headWords() * Word::numBytes;
    if (!type.isWord())
      continue;
    for (const Entry &entry : operation.entries)
      if (argument.field.empty() && comesFrom(word, entry))
        argument.field = entry.label;
    argument.unit = unitOf(word, operation.now);
  }
  return arguments;
}

/// The entry point that takes `data`, as Solidity's dispatcher picks it.
static const AbiFunction *entryFor(const Artifact &artifact, BytesRef data) {
  std::optional<uint32_t> selector = selectorIn(data);
  const AbiFunction *entry =
      selector       ? artifact.findFunction(*selector)
      : data.empty() ? artifact.findFunction(AbiFunction::Kind::Receive)
                     : nullptr;
  return entry ? entry : artifact.findFunction(AbiFunction::Kind::Fallback);
}

extract::Call browser::describeCall(const Captured &sent,
                                    const Operation &operation,
                                    const Directory &directory) {
  const Transaction &transaction = sent.transaction;
  BytesRef data = transaction.data;
  extract::Call call{.sendsEther = !transaction.value.isZero()};
  if (!transaction.to) {
    call.function = "constructor";
    return call;
  }
  call.selector = data.size() < 4 ? "receive" : toHexText(data.take_front(4));
  if (!sent.artifact)
    return call;
  call.contract = sent.artifact->name;
  if (!sent.artifact->abi)
    return call;

  const AbiFunction *entry = entryFor(*sent.artifact, data);
  if (!entry) {
    call.checked = directory.isCertain(*transaction.to);
    if (!call.checked)
      call.contract.clear();
    else
      call.fault = call.contract + " has no function " + call.selector;
    return call;
  }
  call.checked = true;
  call.function = entry->name;
  if (entry->kind == AbiFunction::Kind::Fallback)
    call.selector = "fallback";
  if (call.sendsEther && entry->mutability != "payable")
    call.fault =
        "ether is sent to " + entry->signature() + ", which is not payable";
  if (auto types = expectedToOptional(AbiType::parseList(entry->arguments()))) {
    call.arguments = traceArguments(*types, data, operation);
    uint64_t words = 0;
    for (const AbiType &type : types->elements)
      words += type.headWords();
    if (words && data.size() < 4 + words * Word::numBytes)
      call.fault = entry->signature() + " is sent too few arguments";
  }
  return call;
}
