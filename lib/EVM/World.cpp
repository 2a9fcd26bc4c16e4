//===- World.cpp - accounts, with their ether, code and storage -----------===//

#include "lib/EVM/World.h"

#include "lib/EVM/Keccak.h"
#include "lib/EVM/Opcodes.h"

#include <algorithm>

using namespace vetsc;

std::optional<Address> vetsc::parseAddress(llvm::StringRef text) {
  std::optional<Bytes> bytes = parseHexText(text);
  if (!text.starts_with("0x") || !bytes || bytes->size() != addressBytes)
    return std::nullopt;
  return readWord(*bytes, 0, addressBytes);
}

Address vetsc::createdAddress(const Address &creator, uint64_t nonce) {
  // The RLP encoding of the list [creator, nonce].
  constexpr uint8_t shortString = 0x80, shortList = 0xc0;
  Bytes list = {shortList, shortString + addressBytes};
  appendWord(list, creator, addressBytes);
  unsigned nonceBytes = (std::bit_width(nonce) + 7) / 8;
  if (nonce == 0 || nonce >= shortString)
    list.push_back(shortString + nonceBytes);
  appendWord(list, nonce, nonceBytes);
  list[0] += list.size() - 1;
  return toAddress(keccak(list));
}

Code::Code(Bytes bytes) : code(std::move(bytes)), destinations(code.size()) {
  for (size_t pc = 0; pc < code.size();
       pc += 1 + immediateSize(Opcode(code[pc])))
    if (Opcode(code[pc]) == Opcode::JumpDest)
      destinations.set(pc);
}

const World::Account &World::get(const Address &address) const {
  static const Account none;
  auto it = std::ranges::lower_bound(accounts, address, {}, &Account::address);
  return it != accounts.end() && it->address == address ? *it : none;
}

World::Account &World::edit(const Address &address) {
  auto it = std::ranges::lower_bound(accounts, address, {}, &Account::address);
  if (it == accounts.end() || it->address != address)
    it = accounts.insert(it, {address});
  return *it;
}

BytesRef World::codeBytes(const Address &address) const {
  const Account &account = get(address);
  return account.code ? account.code->bytes() : BytesRef();
}

const World::Storage &World::storage(const Address &address) const {
  static const Storage none;
  const Account &account = get(address);
  return account.storage ? *account.storage : none;
}

bool World::isEmpty(const Address &address) const {
  const Account &account = get(address);
  return account.balance.isZero() && !account.nonce && !account.code;
}

void World::setCode(const Address &address, Bytes code) {
  edit(address).code =
      code.empty() ? nullptr : std::make_shared<Code>(std::move(code));
}

void World::store(const Address &address, const Word &slot, const Word &value) {
  std::shared_ptr<Storage> &slots = edit(address).storage;
  if (slots.use_count() != 1)
    slots = std::make_shared<Storage>(storage(address));
  if (value.isZero())
    slots->erase(slot);
  else
    (*slots)[slot] = value;
}
