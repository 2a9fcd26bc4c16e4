//===- Directory.cpp - Which contract an address in a page stands for -----===//

#include "ui-extract/Browser/Directory.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::browser;

const Directory::Entry *Directory::find(const Address &named) const {
  auto entry = find_if(
      entries, [&](const Entry &entry) { return entry.named == named; });
  return entry == entries.end() ? nullptr : &*entry;
}

bool Directory::isNamed(size_t artifact) const {
  return any_of(entries,
                [&](const Entry &entry) { return entry.artifact == artifact; });
}

/// Whether a dispatcher in `code` can know the selector.
static bool mentions(BytesRef code, BytesRef data) {
  BytesRef selector = data.take_front(4).drop_while(std::logical_not<>());
  return data.size() >= 4 && !std::ranges::search(code, selector).empty();
}

bool Directory::accepts(size_t index, BytesRef data) const {
  const Artifact &artifact = artifacts[index];
  if (!artifact.abi)
    return mentions(artifact.code, data);
  if (std::optional<uint32_t> selector = selectorIn(data))
    return artifact.findFunction(*selector);
  return artifact.findFunction(AbiFunction::Kind::Receive) ||
         artifact.findFunction(AbiFunction::Kind::Fallback);
}

Directory::Target Directory::resolve(const Chain &chain, const Address &named,
                                     BytesRef data) {
  auto indices = to_vector(seq(artifacts.size()));
  if (is_contained(chain.users, named))
    return {named};
  // The page learnt this address from the chain: a factory's lot, say.
  if (BytesRef code = chain.world.codeBytes(named); !code.empty()) {
    for (size_t index : indices)
      if (chain.addresses[index] == named ||
          chain.world.codeBytes(chain.addresses[index]) == code)
        return {named, &artifacts[index]};
    return {named};
  }

  // One selector may be in several contracts, so the choice is open to revision
  // for as long as another contract explains all that was sent.
  auto *entry = const_cast<Entry *>(find(named));
  sort(indices, [&](size_t a, size_t b) {
    return std::pair(isNamed(a), a) < std::pair(isNamed(b), b);
  });
  if (entry)
    indices.insert(indices.begin(), entry->artifact);
  // Bare ether to a second address is meant for somebody else.
  else if (data.empty())
    erase_if(indices, [&](size_t index) { return isNamed(index); });
  std::vector<Bytes> evidence = entry ? entry->evidence : std::vector<Bytes>();
  if (Bytes selector = data.take_front(4); !is_contained(evidence, selector))
    evidence.push_back(selector);
  auto *match = find_if(indices, [&](size_t index) {
    return all_of(evidence,
                  [&](BytesRef sent) { return accepts(index, sent); });
  });
  if (match != indices.end()) {
    entry = entry ? entry : &entries.emplace_back();
    *entry = {named, *match, std::move(evidence)};
  }
  if (!entry)
    return {named};
  return {chain.addresses[entry->artifact], &artifacts[entry->artifact]};
}

Address Directory::guess(const Chain &chain, const Address &named) const {
  if (const Entry *entry = find(named))
    return chain.addresses[entry->artifact];
  if (artifacts.empty() || !chain.world.isEmpty(named))
    return named;
  for (size_t index : seq(artifacts.size()))
    if (!isNamed(index))
      return chain.addresses[index];
  return chain.addresses.front();
}

Address Directory::nameOf(const Chain &chain, const Address &address) const {
  for (const Entry &entry : entries)
    if (chain.addresses[entry.artifact] == address)
      return entry.named;
  return address;
}

bool Directory::isCertain(const Address &named) const {
  const Entry *entry = find(named);
  return entry && entry->evidence.size() > 1 &&
         count_if(entries, [&](const Entry &other) {
           return other.artifact == entry->artifact;
         }) == 1;
}
