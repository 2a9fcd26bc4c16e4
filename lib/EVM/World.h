//===- World.h - accounts, with their ether, code and storage -------------===//

#ifndef VETSC_LIB_EVM_WORLD_H
#define VETSC_LIB_EVM_WORLD_H

#include "lib/EVM/Bytes.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

#include <memory>

namespace vetsc {

/// A word below 2^160.
using Address = Word;

inline constexpr unsigned addressBytes = 20;

/// The address that an instruction takes `word` for.
constexpr Address toAddress(const Word &word) {
  constexpr Word mask = Word::lowBits(8 * addressBytes);
  return word & mask;
}

/// Reads "0x" and 40 hexadecimal digits.
std::optional<Address> parseAddress(llvm::StringRef text);

/// The address of what `creator` makes with `create` when its nonce is `nonce`.
Address createdAddress(const Address &creator, uint64_t nonce);

/// Bytecode, with its jump destinations found once.
class Code {
public:
  explicit Code(Bytes bytes);

  BytesRef bytes() const { return code; }
  bool isJumpDestination(const Word &pc) const {
    return pc < code.size() && destinations[pc.low64()];
  }

private:
  Bytes code;
  llvm::BitVector destinations;
};

/// The state of the chain between transactions. Copies share code, and share
/// storage until it is written, so a copy is the way to take a snapshot.
class World {
public:
  /// Holds no zeros.
  using Storage = llvm::DenseMap<Word, Word>;

  Word balance(const Address &address) const { return get(address).balance; }
  uint64_t nonce(const Address &address) const { return get(address).nonce; }
  /// Null for an account without code.
  std::shared_ptr<const Code> code(const Address &address) const {
    return get(address).code;
  }
  BytesRef codeBytes(const Address &address) const;
  const Storage &storage(const Address &address) const;
  Word load(const Address &address, const Word &slot) const {
    return storage(address).lookup(slot);
  }
  /// Whether the account has no ether, nonce or code (EIP-161).
  bool isEmpty(const Address &address) const;

  void setBalance(const Address &address, const Word &balance) {
    edit(address).balance = balance;
  }
  void setNonce(const Address &address, uint64_t nonce) {
    edit(address).nonce = nonce;
  }
  void setCode(const Address &address, Bytes code);
  void store(const Address &address, const Word &slot, const Word &value);
  void remove(const Address &address) { edit(address) = {address}; }

private:
  struct Account {
    Address address;
    Word balance;
    uint64_t nonce = 0;
    std::shared_ptr<const Code> code;
    std::shared_ptr<Storage> storage;
  };

  const Account &get(const Address &address) const;
  Account &edit(const Address &address);

  /// Sorted by address. A witness has few accounts, and a vector copies fast.
  std::vector<Account> accounts;
};

} // namespace vetsc

#endif // VETSC_LIB_EVM_WORLD_H
