//===- Chain.cpp - The state that a page is shown -------------------------===//

#include "ui-extract/Browser/Chain.h"

#include "lib/EVM/Abi.h"
#include "lib/Witness/Replayer.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::browser;

constexpr uint64_t month = uint64_t(30) * 86'400;

static AbiValue sampleOf(const AbiType &type, const Word &number,
                         const Address &address) {
  using Kind = AbiType::Kind;
  switch (type.kind) {
  case Kind::Uint:
  case Kind::Int:
    return {std::min(number, Word::lowBits(type.size - 1))};
  case Kind::Address:
    return {address};
  case Kind::Bool:
    return {};
  case Kind::FixedBytes:
    return {Word('A' + number.low64() % 26) << (Word::numBits - 8)};
  case Kind::Bytes:
  case Kind::String:
    return {.bytes = {'S', 'a', 'm', 'p', 'l', 'e'}};
  case Kind::FixedArray:
  case Kind::Array:
  case Kind::Tuple:
    AbiValue value;
    size_t count = type.kind == Kind::Tuple   ? type.elements.size()
                   : type.kind == Kind::Array ? 2
                                              : std::min(type.size, 64u);
    for (size_t i = 0; i < count; ++i)
      value.elements.push_back(sampleOf(type.element(i), number + i, address));
    return value;
  }
  llvm_unreachable("every kind has a sample");
}

/// Arguments under which a sale or a ballot is likely to be open at `now`.
static Bytes guessArguments(const AbiFunction &function, const Word &number,
                            const Word &now, const Address &address) {
  static const Regex start("start|open|begin", Regex::IgnoreCase),
      end("end|deadline|clos|time", Regex::IgnoreCase),
      amount("price|bid|amount", Regex::IgnoreCase);
  std::optional<AbiType> types =
      expectedToOptional(AbiType::parseList(function.arguments()));
  if (!types)
    return {};
  AbiValue values;
  for (auto [input, type] : zip(function.inputs, types->elements)) {
    Word value = amount.match(input.name)  ? number
                 : start.match(input.name) ? now
                 : end.match(input.name)   ? now + month
                                           : number;
    values.elements.push_back(sampleOf(type, value, address));
  }
  return abiEncode(*types, values);
}

std::vector<Transaction> browser::sampleCalls(const Artifact &artifact,
                                              const Address &user,
                                              const Word &now) {
  std::vector<Transaction> calls;
  for (const AbiFunction &function :
       artifact.abi.value_or(std::vector<AbiFunction>())) {
    if (function.kind != AbiFunction::Kind::Function ||
        !StringRef(function.mutability).ends_with("payable"))
      continue;
    // A number is most often an index, or else a price or a duration.
    for (Word number : {Word(), Word(month)}) {
      Transaction call{user, {}, function.mutability == "payable" ? ether : 0};
      appendWord(call.data, function.selector, 4);
      append_range(call.data, guessArguments(function, number, now, user));
      calls.push_back(std::move(call));
    }
  }
  return calls;
}

/// An address among the arguments is a user, or else an earlier contract.
static std::optional<Address> construct(Chain &chain,
                                        const Artifact &artifact) {
  AbiFunction constructor;
  if (const auto *known = artifact.findFunction(AbiFunction::Kind::Constructor))
    constructor = *known;
  else if (!artifact.abi)
    constructor.inputs.assign(8, {.type = "uint256"});
  Word now = chain.block.timestamp;
  std::vector<Address> addresses{chain.users.front()};
  append_range(addresses, ArrayRef(chain.addresses).take_front(8));
  for (const Address &address : addresses)
    for (Word number : {Word(100), Word(1), Word(month), now + month})
      for (Word value : {Word(), number}) {
        Transaction deployment{chain.users.front(), {}, value, artifact.code};
        append_range(deployment.data,
                     guessArguments(constructor, number, now, address));
        World world = chain.world;
        Receipt receipt = execute(world, chain.block, deployment);
        if (receipt.succeeded() && world.code(receipt.created)) {
          chain.world = world;
          return receipt.created;
        }
      }
  return std::nullopt;
}

/// Adds the users and the contracts that `chain` lacks.
static void complete(Chain &chain, ArrayRef<Artifact> artifacts) {
  for (StringRef name : {"owner", "alice", "bob"})
    if (chain.users.size() < 3 && !is_contained(chain.users, addressOf(name))) {
      chain.users.push_back(addressOf(name));
      chain.world.setBalance(addressOf(name), senderFunds);
    }
  chain.addresses.resize(artifacts.size());
  for (auto [index, artifact] : enumerate(artifacts)) {
    if (!chain.addresses[index].isZero())
      continue;
    std::optional<Address> address = construct(chain, artifact);
    if (!address) {
      address = addressOf("contract" + std::to_string(index));
      chain.world.setCode(*address, artifact.deployedCode.empty()
                                        ? artifact.code
                                        : artifact.deployedCode);
      chain.unconstructed.push_back(index);
    }
    chain.addresses[index] = *address;
  }
}

Chain Chain::deploy(ArrayRef<Artifact> artifacts) {
  Chain chain{.block = Replayer({}).lastBlock()};
  complete(chain, artifacts);
  return chain;
}

std::vector<Chain> Chain::replay(ArrayRef<Artifact> artifacts, size_t contract,
                                 const Witness &witness) {
  BytesRef code = artifacts[contract].code;
  auto trace = expectedToOptional(vetsc::replay(
      witness.deploy.bytecode.empty() ? code : BytesRef(), witness));
  if (!trace)
    return {};
  auto steps =
      concat<const WitnessStep>(ArrayRef(witness.deploy), witness.steps);
  Chain chain;
  chain.addresses.resize(artifacts.size());
  chain.addresses[contract] = contractAddress(witness);
  for (const WitnessStep &step : steps)
    if (!is_contained(chain.users, addressOf(step.from)))
      chain.users.push_back(addressOf(step.from));

  std::vector<Chain> states;
  for (auto [step, replayed] : zip(steps, *trace)) {
    Transaction transaction{addressOf(step.from), {}, step.value, step.data};
    if (!states.empty())
      transaction.to = step.to ? addressOf(*step.to) : contractAddress(witness);
    chain.world = replayed.after;
    chain.block = replayed.block;
    chain.history.push_back(std::make_shared<Mined>(
        Mined{transaction, replayed.block, replayed.receipt}));
    complete(states.emplace_back(chain), artifacts);
  }
  return states;
}

const Mined &Chain::mine(const Transaction &transaction,
                         const RunOptions &options) {
  block.number += 1;
  block.timestamp += 1;
  Receipt receipt = execute(world, block, transaction, options);
  return *history.emplace_back(
      std::make_shared<Mined>(Mined{transaction, block, std::move(receipt)}));
}

Receipt Chain::call(const Transaction &transaction,
                    const RunOptions &options) const {
  World scratch = world;
  return execute(scratch, block, transaction, options);
}

void Chain::waitUntil(const Word &timestamp) {
  block.number += (timestamp - block.timestamp) / 12 + 1;
  block.timestamp = timestamp;
}

std::optional<uint32_t> browser::selectorIn(BytesRef data) {
  if (data.size() < 4)
    return std::nullopt;
  return readWord(data, 0, 4).low64();
}
