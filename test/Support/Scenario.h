//===- Scenario.h - A small world, and seeded random input for it ---------===//

#ifndef VETSC_TEST_SUPPORT_SCENARIO_H
#define VETSC_TEST_SUPPORT_SCENARIO_H

#include "lib/EVM/Abi.h"
#include "lib/EVM/Interpreter.h"

#include <random>

namespace vetsc::test {

class Scenario {
public:
  /// The last has code, and answers any call with ones. Runtime code alone
  /// starts with zero as its owner.
  static constexpr std::array<uint64_t, 4> accounts = {0xa11ce, 0xb0b, 0,
                                                       0xc0de};

  Scenario() {
    for (uint64_t account : accounts)
      world.setBalance(account, Word(1) << 128);
    Bytes code;
    for (uint8_t offset = 0; offset < 128; offset += Word::numBytes)
      llvm::append_range(code, Bytes{0x60, 1, 0x60, offset, 0x52});
    llvm::append_range(code, Bytes{0x60, 128, 0x60, 0, 0xf3});
    world.setCode(accounts.back(), code);
  }

  unsigned below(unsigned limit) { return random() % limit; }

  /// Mostly small, so that keys meet, and sometimes at a boundary.
  Word pickWord(unsigned bits) {
    constexpr uint64_t ether = 1'000'000'000'000'000'000;
    if (bits == 8 * addressBytes)
      return accounts[below(accounts.size())];
    const std::array<Word, 6> rare = {
        Word::allOnes(), ether,     block.timestamp + 20,
        random(),        below(40), below(300)};
    return (below(4) ? Word(below(4)) : rare[below(rare.size())]) &
           Word::lowBits(bits);
  }

  AbiValue pickValue(const AbiType &type) {
    using enum AbiType::Kind;
    constexpr std::array<size_t, 6> lengths = {0, 1, 5, 31, 32, 70};
    AbiValue value;
    if (type.kind == Int)
      value.word = Word(below(7)) - 3;
    else if (type.kind == FixedBytes)
      value.word = Word(below(4)) << (Word::numBits - type.size);
    else if (type.isWord())
      value.word = type.kind == Bool ? below(2) : pickWord(type.size);
    else if (type.isByteString())
      value.bytes.assign(lengths[below(lengths.size())], 'a' + below(2));
    else
      value.elements.resize(type.kind == Tuple   ? type.elements.size()
                            : type.kind == Array ? below(4)
                                                 : type.size);
    for (auto [i, element] : llvm::enumerate(value.elements))
      element = pickValue(type.element(i));
    return value;
  }

  /// Encodes random values of a list of types, such as "address,uint256".
  Bytes pickArguments(llvm::StringRef list) {
    AbiType types =
        llvm::expectedToOptional(AbiType::parseList(list)).value_or(AbiType());
    return abiEncode(types, pickValue(types));
  }

  World world;
  BlockHeader block{.timestamp = 1000, .number = 300, .prevRandao = 7};

private:
  std::mt19937_64 random;
};

} // namespace vetsc::test

#endif // VETSC_TEST_SUPPORT_SCENARIO_H
