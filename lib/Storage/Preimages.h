//===- Preimages.h - Undoes the optimiser's folding of slot hashes --------===//

#ifndef VETSC_LIB_STORAGE_PREIMAGES_H
#define VETSC_LIB_STORAGE_PREIMAGES_H

#include "lib/Dialect/BMG/BMGOps.h"

#include <map>

namespace vetsc::storage {

/// Whether a constant is too far from zero to be a declared slot or an offset.
inline bool looksHashed(const Word &word) {
  return !word.fitsIn64() && !(-word).fitsIn64();
}

/// The slot of an array's data, or of a map's entry for a constant key, is
/// often a constant in optimised code. It must be traced back to its variable,
/// or it would seem to be a variable of its own. The contract's other constants
/// are the candidates.
class Preimages {
public:
  struct Preimage {
    Word parent;
    /// Absent for the data of an array.
    std::optional<Word> key;
    /// What was added to the hash.
    Word offset;
  };

  Preimages(evm::ContractOp contract, bool isVyper)
      : contract(contract), isVyper(isVyper) {}

  /// Notes a constant slot that is accessed, and so may hold an array's length.
  void addSlot(const Word &slot) { slots.insert(slot); }
  std::optional<Preimage> find(const Word &word);

private:
  std::optional<Preimage> lookup(const Word &word) const;
  void addArrays();
  void addMaps();
  Word addEntry(const Word &parent, const Word &key);

  evm::ContractOp contract;
  bool isVyper;
  bool hasArrays = false, hasMaps = false;
  llvm::SetVector<Word> slots;
  std::map<Word, Preimage> hashes;
};

} // namespace vetsc::storage

#endif // VETSC_LIB_STORAGE_PREIMAGES_H
