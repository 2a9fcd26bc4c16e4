//===- Preimages.cpp - Undoes the optimiser's folding of slot hashes ------===//

#include "lib/Storage/Preimages.h"

#include "lib/EVM/Keccak.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::storage;

std::optional<Preimages::Preimage> Preimages::lookup(const Word &word) const {
  // An index such as `length - 1` leaves the constant below the hash.
  constexpr uint64_t reach = uint64_t(1) << 32;
  auto nearest = hashes.lower_bound(word - reach);
  if (nearest == hashes.end() || nearest->first > word + reach)
    return std::nullopt;
  Preimage preimage = nearest->second;
  preimage.offset = word - nearest->first;
  return preimage;
}

void Preimages::addArrays() {
  for (const Word &slot : slots)
    hashes[keccakOfWords({slot})] = {slot};
}

Word Preimages::addEntry(const Word &parent, const Word &key) {
  Word hash =
      isVyper ? keccakOfWords({parent, key}) : keccakOfWords({key, parent});
  hashes[hash] = {parent, key};
  return hash;
}

/// Only a map that is also reached by a computed hash can alias, so only those
/// are tried: with every constant as a key, and nested ones with small keys
/// too.
void Preimages::addMaps() {
  constexpr unsigned smallKeys = 8;
  constexpr size_t maxHashes = 1 << 16;
  llvm::SetVector<Word> maps, keys;
  // The slot of a map, and where in its entries another map lies.
  llvm::SetVector<std::pair<Word, Word>> nestedMaps;
  for (unsigned key = 0; key < smallKeys; ++key)
    keys.insert(key);
  auto getParent = [&](evm::HashOp hash) {
    return isVyper ? hash.getParts().front() : hash.getParts().back();
  };
  for (auto function : contract.getOps<evm::FuncOp>()) {
    for (Operation &op : function.getBody().getOps()) {
      if (auto constant = dyn_cast<evm::ConstantOp>(op))
        keys.insert(constant.getValue());
      auto hash = dyn_cast<evm::HashOp>(op);
      if (!hash || hash.getParts().size() != 2)
        continue;
      if (const Word *slot = evm::getConstant(getParent(hash)))
        maps.insert(*slot);
      Value parent = getParent(hash);
      Word offset;
      if (auto sum = parent.getDefiningOp<evm::AddOp>();
          sum && evm::getConstant(sum.getRhs())) {
        parent = sum.getLhs();
        offset = *evm::getConstant(sum.getRhs());
      }
      auto outer = parent.getDefiningOp<evm::HashOp>();
      if (outer && outer.getParts().size() == 2)
        if (const Word *slot = evm::getConstant(getParent(outer)))
          nestedMaps.insert({*slot, offset});
    }
  }

  for (auto [map, offset] : nestedMaps)
    for (unsigned key = 0; key < smallKeys; ++key)
      for (unsigned inner = 0; inner < smallKeys; ++inner)
        addEntry(addEntry(map, key) + offset, inner);
  for (const Word &map : maps)
    for (const Word &key : keys)
      if (hashes.size() < maxHashes)
        addEntry(map, key);
}

std::optional<Preimages::Preimage> Preimages::find(const Word &word) {
  if (!looksHashed(word))
    return std::nullopt;
  if (!std::exchange(hasArrays, true))
    addArrays();
  if (!lookup(word) && !std::exchange(hasMaps, true))
    addMaps();
  return lookup(word);
}
