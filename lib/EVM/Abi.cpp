//===- Abi.cpp - the types and the encoding of calldata -------------------===//

#include "lib/EVM/Abi.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace vetsc;
using Kind = AbiType::Kind;

/// Types come from users' files. These bound the recursion over one, and the
/// size of its smallest value.
static constexpr unsigned maxNesting = 32;
static constexpr uint64_t maxWords = 1 << 16;

static std::optional<AbiType> parseElementary(StringRef name) {
  if (name == "address")
    return AbiType{Kind::Address, 160};
  if (name == "bool")
    return AbiType{Kind::Bool, 1};
  if (name == "string" || name == "bytes")
    return AbiType{name == "string" ? Kind::String : Kind::Bytes};
  if (name == "function") // An address and a selector.
    name = "bytes24";

  AbiType type{Kind::FixedBytes, Word::numBits};
  if (name.consume_front("uint"))
    type.kind = Kind::Uint;
  else if (name.consume_front("int"))
    type.kind = Kind::Int;
  else if (!name.consume_front("bytes"))
    return std::nullopt;
  if (uint16_t number; !name.empty()) {
    if (name.getAsInteger(10, number))
      return std::nullopt;
    type.size = type.kind == Kind::FixedBytes ? 8 * number : number;
  }
  if (!type.size || type.size % 8 || type.size > Word::numBits)
    return std::nullopt;
  return type;
}

static std::optional<AbiType> consumeList(StringRef &text, unsigned depth);

static std::optional<AbiType> consumeType(StringRef &text, unsigned depth) {
  std::optional<AbiType> type;
  if (text.consume_front("(")) {
    type = consumeList(text, depth + 1);
    if (!text.consume_front(")"))
      return std::nullopt;
  } else {
    StringRef name = text.take_while(isAlnum);
    text = text.drop_front(name.size());
    type = parseElementary(name);
  }
  while (type && text.consume_front("[")) {
    unsigned length = 0;
    bool isFixed = !text.consumeInteger(10, length);
    if (++depth > maxNesting || !text.consume_front("]"))
      return std::nullopt;
    type = AbiType{isFixed ? Kind::FixedArray : Kind::Array, length, {*type}};
  }
  return type;
}

static std::optional<AbiType> consumeList(StringRef &text, unsigned depth) {
  if (depth > maxNesting)
    return std::nullopt;
  AbiType tuple;
  if (text.empty() || text.starts_with(")"))
    return tuple;
  do {
    std::optional<AbiType> field = consumeType(text, depth);
    if (!field)
      return std::nullopt;
    tuple.elements.push_back(std::move(*field));
  } while (text.consume_front(","));
  return tuple;
}

/// The leaves of a value in which every dynamic array has one element.
static uint64_t countLeaves(const AbiType &type) {
  uint64_t leaves = 0;
  for (const AbiType &element : type.elements)
    leaves = SaturatingAdd(leaves, countLeaves(element));
  if (type.kind == Kind::FixedArray)
    leaves = SaturatingMultiply<uint64_t>(leaves, std::max(type.size, 1u));
  return std::max<uint64_t>(leaves, 1);
}

Expected<AbiType> AbiType::parseList(StringRef text) {
  StringRef rest = text;
  std::optional<AbiType> tuple = consumeList(rest, 0);
  if (!tuple || !rest.empty())
    return createStringError("'" + text + "' is not a list of ABI types");
  if (countLeaves(*tuple) > maxWords)
    return createStringError("'" + text + "' takes more than " +
                             Twine(maxWords) + " words");
  return std::move(*tuple);
}

Expected<AbiType> AbiType::parseSignature(StringRef signature) {
  StringRef list = signature.split('(').second;
  if (!list.consume_back(")"))
    return createStringError("'" + signature + "' is not a signature");
  return parseList(list);
}

std::string AbiType::str() const {
  switch (kind) {
  case Kind::Uint:
    return "uint" + utostr(size);
  case Kind::Int:
    return "int" + utostr(size);
  case Kind::Address:
    return "address";
  case Kind::Bool:
    return "bool";
  case Kind::FixedBytes:
    return "bytes" + utostr(size / 8);
  case Kind::Bytes:
    return "bytes";
  case Kind::String:
    return "string";
  case Kind::FixedArray:
    return element(0).str() + "[" + utostr(size) + "]";
  case Kind::Array:
    return element(0).str() + "[]";
  case Kind::Tuple:
    return "(" + join(map_range(elements, std::mem_fn(&AbiType::str)), ",") +
           ")";
  }
  llvm_unreachable("unknown ABI type");
}

bool AbiType::isDynamic() const {
  return isByteString() || kind == Kind::Array ||
         any_of(elements, std::mem_fn(&AbiType::isDynamic));
}

uint64_t AbiType::headWords() const {
  if (isWord() || isDynamic())
    return 1;
  uint64_t words = 0;
  for (const AbiType &field : elements)
    words += field.headWords();
  return kind == Kind::FixedArray ? size * words : words;
}

static size_t countElements(const AbiType &type, const AbiValue &value) {
  if (type.kind == Kind::Array)
    return value.elements.size();
  return type.kind == Kind::Tuple ? type.elements.size() : type.size;
}

static const AbiValue &elementOf(const AbiValue &value, size_t index) {
  static const AbiValue zero;
  return index < value.elements.size() ? value.elements[index] : zero;
}

Bytes vetsc::abiEncode(const AbiType &type, const AbiValue &value) {
  Bytes head, tail;
  if (type.isWord()) {
    appendWord(head, value.word);
    return head;
  }
  if (type.isByteString()) {
    appendWord(head, value.bytes.size());
    append_range(head, value.bytes);
    head.resize(alignTo(head.size(), Word::numBytes));
    return head;
  }

  size_t count = countElements(type, value), headSize = 0;
  if (type.kind == Kind::Array)
    appendWord(head, count);
  for (size_t i = 0; i < count; ++i)
    headSize += Word::numBytes * type.element(i).headWords();
  for (size_t i = 0; i < count; ++i) {
    bool isDynamic = type.element(i).isDynamic();
    if (isDynamic)
      appendWord(head, headSize + tail.size());
    append_range(isDynamic ? tail : head,
                 abiEncode(type.element(i), elementOf(value, i)));
  }
  append_range(head, tail);
  return head;
}

Bytes vetsc::abiEncodeCall(uint32_t selector, const AbiType &parameters,
                           const AbiValue &arguments) {
  Bytes data;
  appendWord(data, selector, sizeof(selector));
  append_range(data, abiEncode(parameters, arguments));
  return data;
}

std::string
vetsc::formatAbiValue(const AbiType &type, const AbiValue &value,
                      function_ref<std::string(const Word &)> nameOfAddress) {
  std::string text;
  raw_string_ostream os(text);
  if (type.kind == Kind::Address) {
    os << nameOfAddress(value.word);
  } else if (type.kind == Kind::Bool) {
    os << (value.word.isZero() ? "false" : "true");
  } else if (type.kind == Kind::FixedBytes) {
    os << toHexText(BytesRef(value.word.toBytes()).take_front(type.size / 8));
  } else if (type.kind == Kind::Int && value.word.isNegative()) {
    os << '-' << (-value.word).toDecimal();
  } else if (type.isWord()) {
    os << value.word.toDecimal();
  } else if (type.kind == Kind::Bytes) {
    os << toHexText(value.bytes);
  } else if (type.kind == Kind::String) {
    (os << '"').write_escaped(toStringRef(value.bytes), true) << '"';
  } else {
    os << (type.kind == Kind::Tuple ? '(' : '[');
    ListSeparator comma;
    for (size_t i = 0, count = countElements(type, value); i < count; ++i)
      os << comma
         << formatAbiValue(type.element(i), elementOf(value, i), nameOfAddress);
    os << (type.kind == Kind::Tuple ? ')' : ']');
  }
  return text;
}
