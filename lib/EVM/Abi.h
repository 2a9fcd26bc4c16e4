//===- Abi.h - the types and the encoding of calldata ---------------------===//

#ifndef VETSC_LIB_EVM_ABI_H
#define VETSC_LIB_EVM_ABI_H

#include "lib/EVM/Bytes.h"

#include "llvm/Support/Error.h"

namespace vetsc {

struct AbiType {
  enum class Kind {
    Uint,
    Int,
    Address,
    Bool,
    FixedBytes,
    Bytes,
    String,
    FixedArray,
    Array,
    Tuple,
  };

  Kind kind = Kind::Tuple;
  /// The bits of a one-word type, or the length of a fixed array.
  unsigned size = 0;
  /// The fields of a tuple, or an array's element type.
  std::vector<AbiType> elements;

  /// Reads a list such as "address,(uint8,string)[]" as a tuple.
  static llvm::Expected<AbiType> parseList(llvm::StringRef text);
  /// Reads the parameters of a signature such as "bid(uint256)" as a tuple.
  static llvm::Expected<AbiType> parseSignature(llvm::StringRef signature);

  /// The canonical name. That of a tuple has its parentheses.
  std::string str() const;

  bool isWord() const { return kind <= Kind::FixedBytes; }
  bool isByteString() const {
    return kind == Kind::Bytes || kind == Kind::String;
  }
  /// Whether a value is stored behind an offset.
  bool isDynamic() const;
  /// The words that a value takes in the head of the enclosing tuple.
  uint64_t headWords() const;
  /// The type of a tuple's field, or of an array's element.
  const AbiType &element(size_t index) const {
    return elements[kind == Kind::Tuple ? index : 0];
  }

  bool operator==(const AbiType &) const = default;
};

/// A value of some type, which says which member counts. What is missing is
/// zero or empty, so `AbiValue()` is a value of every type.
struct AbiValue {
  /// As it stands in calldata: bytes4 is in the highest bits.
  Word word;
  Bytes bytes;
  std::vector<AbiValue> elements;

  bool operator==(const AbiValue &) const = default;
};

/// Encodes `value`. With a tuple, this gives a function's arguments.
Bytes abiEncode(const AbiType &type, const AbiValue &value);

/// The selector, then the encoded arguments.
Bytes abiEncodeCall(uint32_t selector, const AbiType &parameters,
                    const AbiValue &arguments);

/// Writes `value` for a reader, such as `(alice, [1, 2], "text")`.
std::string
formatAbiValue(const AbiType &type, const AbiValue &value,
               llvm::function_ref<std::string(const Word &)> nameOfAddress);

} // namespace vetsc

#endif // VETSC_LIB_EVM_ABI_H
