//===- Opcodes.h - the EVM's instructions and their traits ----------------===//

#ifndef VETSC_LIB_EVM_OPCODES_H
#define VETSC_LIB_EVM_OPCODES_H

#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>
#include <optional>

namespace vetsc {

/// Any byte may be cast to an Opcode; see isDefined.
enum class Opcode : uint8_t {
#define OPCODE(NAME, MNEMONIC, BYTE, INPUTS, OUTPUTS, GAS, KIND) NAME = (BYTE),
#include "lib/EVM/Opcodes.def"
};

enum class OpcodeKind : uint8_t {
  /// No instruction: the byte behaves like `invalid`.
  Undefined,
  /// A function of its operands alone; see Arithmetic.h.
  Pure,
  /// Has no operands, and gives the same word throughout a call.
  Environment,
  /// Touches nothing but the stack: push, pop, dup, swap, pc and jumpdest.
  Stack,
  /// Reads memory, calldata or state.
  Read,
  /// Writes memory, storage or a log.
  Write,
  /// Runs other code: a call or a creation.
  Call,
  Jump,
  /// Ends the call.
  Halt,
};

struct OpcodeTraits {
  /// The mnemonic, in lower case.
  llvm::StringRef name = "undefined";
  /// The words taken from the stack, and those left on it.
  uint8_t inputs = 0;
  uint8_t outputs = 0;
  /// The part of the cost that does not depend on operands or state.
  uint16_t gas = 0;
  OpcodeKind kind = OpcodeKind::Undefined;
};

inline constexpr std::array<OpcodeTraits, 256> opcodeTable = [] {
  std::array<OpcodeTraits, 256> table;
#define OPCODE(NAME, MNEMONIC, BYTE, INPUTS, OUTPUTS, GAS, KIND)               \
  table[BYTE] = {MNEMONIC, INPUTS, OUTPUTS, GAS, OpcodeKind::KIND};
#include "lib/EVM/Opcodes.def"
  return table;
}();

inline constexpr unsigned maxStackDepth = 1024;

constexpr const OpcodeTraits &traits(Opcode op) {
  return opcodeTable[static_cast<uint8_t>(op)];
}

constexpr bool isDefined(Opcode op) {
  return traits(op).kind != OpcodeKind::Undefined;
}
constexpr bool isPure(Opcode op) { return traits(op).kind == OpcodeKind::Pure; }
constexpr bool isEnvironment(Opcode op) {
  return traits(op).kind == OpcodeKind::Environment;
}
/// Whether `op` ends the call, as an undefined byte does.
constexpr bool halts(Opcode op) {
  return traits(op).kind == OpcodeKind::Halt || !isDefined(op);
}
constexpr bool endsBlock(Opcode op) {
  return halts(op) || traits(op).kind == OpcodeKind::Jump;
}
constexpr bool isCommutative(Opcode op) {
  return op == Opcode::Add || op == Opcode::Mul || op == Opcode::Eq ||
         op == Opcode::And || op == Opcode::Or || op == Opcode::Xor;
}
/// Whether the result is always 0 or 1.
constexpr bool isComparison(Opcode op) {
  return op >= Opcode::Lt && op <= Opcode::IsZero;
}

constexpr bool isPush(Opcode op) {
  return op >= Opcode::Push0 && op <= Opcode::Push32;
}
constexpr bool isDup(Opcode op) {
  return op >= Opcode::Dup1 && op <= Opcode::Dup16;
}
constexpr bool isSwap(Opcode op) {
  return op >= Opcode::Swap1 && op <= Opcode::Swap16;
}
constexpr bool isLog(Opcode op) {
  return op >= Opcode::Log0 && op <= Opcode::Log4;
}

/// The number of code bytes after `op` that are data.
constexpr unsigned immediateSize(Opcode op) {
  return isPush(op) ? unsigned(op) - unsigned(Opcode::Push0) : 0;
}
/// The n of dup<n>, swap<n> and log<n>.
constexpr unsigned dupDepth(Opcode op) { return traits(op).inputs; }
constexpr unsigned swapDepth(Opcode op) { return traits(op).inputs - 1; }
constexpr unsigned logTopics(Opcode op) { return traits(op).inputs - 2; }

/// The opcode whose mnemonic is `name`.
inline std::optional<Opcode> parseOpcode(llvm::StringRef name) {
  for (unsigned byte = 0; byte < opcodeTable.size(); ++byte)
    if (auto op = Opcode(byte); isDefined(op) && traits(op).name == name)
      return op;
  return std::nullopt;
}

static_assert(immediateSize(Opcode::Push32) == 32);
static_assert(dupDepth(Opcode::Dup16) == 16 && swapDepth(Opcode::Swap16) == 16);
static_assert(logTopics(Opcode::Log4) == 4);

} // namespace vetsc

#endif // VETSC_LIB_EVM_OPCODES_H
