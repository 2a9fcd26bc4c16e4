//===- AbiJson.cpp - Reading a contract's ABI -----------------------------===//

#include "lib/Input/AbiJson.h"

#include "lib/EVM/Keccak.h"
#include "lib/Input/Json.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace vetsc;

constexpr unsigned maxTupleDepth = 32;

static std::string joinTypes(ArrayRef<AbiParameter> parameters) {
  return join(
      map_range(parameters,
                [](const AbiParameter &p) -> StringRef { return p.type; }),
      ",");
}

std::string AbiFunction::arguments() const { return joinTypes(inputs); }

std::string AbiFunction::signature() const {
  return name + "(" + arguments() + ")";
}

static Error parseParameters(Json list, std::vector<AbiParameter> &parameters,
                             unsigned depth = 0) {
  if (depth > maxTupleDepth)
    return createStringError("the ABI nests tuples more than " +
                             Twine(maxTupleDepth) + " deep");
  for (Json entry : list.elements()) {
    AbiParameter &parameter = parameters.emplace_back();
    parameter.name = entry["name"].string();
    StringRef type = entry["type"].string();
    if (type.empty())
      return createStringError("a parameter in the ABI has no type");
    parameter.type = type;
    if (!type.consume_front("tuple"))
      continue;
    if (Error error = parseParameters(entry["components"], parameter.components,
                                      depth + 1))
      return error;
    parameter.type = "(" + joinTypes(parameter.components) + ")" + type.str();
  }
  return Error::success();
}

/// ABIs from before solc 0.4.16 have two flags in place of `stateMutability`.
static StringRef mutabilityOf(Json entry) {
  if (StringRef stated = entry["stateMutability"].string(); !stated.empty())
    return stated;
  if (entry["constant"].isTrue())
    return "view";
  return entry["payable"].isTrue() ? "payable" : "nonpayable";
}

Expected<std::vector<AbiFunction>> vetsc::parseAbi(const Json &abi) {
  using Kind = AbiFunction::Kind;
  if (abi.isString())
    return parseAbi(abi.string());
  if (!abi.isArray())
    return createStringError("the ABI is not a list");

  std::vector<AbiFunction> functions;
  for (Json entry : abi.elements()) {
    StringRef type = entry["type"].string();
    auto kind = StringSwitch<std::optional<Kind>>(type)
                    .Cases({"function", ""}, Kind::Function)
                    .Case("constructor", Kind::Constructor)
                    .Case("receive", Kind::Receive)
                    .Case("fallback", Kind::Fallback)
                    .Default(std::nullopt);
    StringRef name = kind == Kind::Function ? entry["name"].string() : type;
    if (!kind || name.empty())
      continue;
    AbiFunction &function = functions.emplace_back();
    function.kind = *kind;
    function.name = name;
    function.mutability = mutabilityOf(entry);
    if (Error error = parseParameters(entry["inputs"], function.inputs))
      return error;
    if (Error error = parseParameters(entry["outputs"], function.outputs))
      return error;
    if (kind == Kind::Function)
      function.selector = selectorOf(function.signature());
  }
  return functions;
}

Expected<std::vector<AbiFunction>> vetsc::parseAbi(StringRef text) {
  auto document = JsonDocument::parse(text);
  if (!document)
    return createStringError("the ABI is " + toString(document.takeError()));
  if (!document->root().isArray())
    return createStringError("the ABI is not a list");
  return parseAbi(document->root());
}
