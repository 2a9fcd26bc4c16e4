//===- Corrections.cpp - Writing the user's corrections into the IR -------===//

#include "lib/Triage/Corrections.h"

#include "lib/Dialect/BMG/Members.h"
#include "lib/EVM/Abi.h"
#include "lib/Report/Report.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace vetsc;
using llvm::Error;
using llvm::Expected;

static std::optional<Word> parseWord(const AbiType &type, StringRef text) {
  using Kind = AbiType::Kind;
  if (type.kind == Kind::Bool)
    return text == "true" || text == "false"
               ? std::optional(Word(text == "true"))
               : std::nullopt;
  if (type.kind == Kind::FixedBytes) {
    std::optional<Bytes> bytes = parseHexText(text);
    return bytes && 8 * bytes->size() <= type.size
               ? std::optional(readWord(*bytes, 0))
               : std::nullopt;
  }
  // An account may have a name, as in a witness.
  if (type.kind == Kind::Address && text.consume_front("@"))
    return addressOf(text);

  bool isSigned = type.kind == Kind::Int;
  bool negative = isSigned && text.consume_front("-");
  std::optional<Word> magnitude = Word::parse(text);
  if (!magnitude ||
      Word::lowBits(type.size - isSigned) + Word(negative) < *magnitude)
    return std::nullopt;
  return negative ? Word() - *magnitude : *magnitude;
}

static Expected<AbiValue> parseValue(const AbiType &type,
                                     const Argument &argument) {
  using Kind = AbiType::Kind;
  auto mismatch = [&] { return argument.error("expected " + type.str()); };
  if (argument.elements.has_value() == (type.isWord() || type.isByteString()))
    return mismatch();

  if (type.kind == Kind::String)
    return AbiValue{.bytes = llvm::arrayRefFromStringRef(argument.text).vec()};
  if (type.kind == Kind::Bytes) {
    if (std::optional<Bytes> bytes = parseHexText(argument.text))
      return AbiValue{.bytes = *bytes};
    return mismatch();
  }
  if (type.isWord()) {
    if (std::optional<Word> word = parseWord(type, argument.text))
      return AbiValue{*word};
    return mismatch();
  }

  size_t count = argument.elements->size();
  if (type.kind != Kind::Array &&
      count != (type.kind == Kind::Tuple ? type.elements.size() : type.size))
    return mismatch();
  AbiValue list;
  for (auto [index, element] : llvm::enumerate(*argument.elements))
    if (Error error = parseValue(type.element(index), element)
                          .moveInto(list.elements.emplace_back()))
      return error;
  return list;
}

Expected<Bytes> vetsc::encodeArguments(const Argument &arguments,
                                       StringRef types) {
  if (!arguments.elements) {
    if (std::optional<Bytes> encoded = parseHexText(arguments.text))
      return *encoded;
    return arguments.error("expected a list, or encoded arguments in hex");
  }
  Expected<AbiType> type = AbiType::parseList(types);
  if (!type)
    return arguments.error(llvm::toString(type.takeError()));
  Expected<AbiValue> value = parseValue(*type, arguments);
  if (!value)
    return value.takeError();
  return abiEncode(*type, *value);
}

static Error setConstructorArguments(evm::ContractOp contract,
                                     const Artifact &artifact,
                                     const Argument &arguments) {
  if (!artifact.abi && arguments.elements)
    return arguments.error(artifact.name +
                           " has no ABI, so give its arguments encoded in hex");
  const AbiFunction *constructor =
      artifact.findFunction(AbiFunction::Kind::Constructor);
  Expected<Bytes> encoded =
      encodeArguments(arguments, constructor ? constructor->arguments() : "");
  if (!encoded)
    return encoded.takeError();
  contract->setDiscardableAttr(
      bmg::constructorArgumentsAttrName,
      StringAttr::get(contract.getContext(), toHexText(*encoded)));
  return Error::success();
}

/// The entry points that `name` means: by selector, signature or bare name.
static Expected<SmallVector<evm::FuncOp>>
findFunctions(evm::ContractOp contract, const Setting &name) {
  SmallVector<evm::FuncOp> matches;
  std::vector<std::string> known;
  for (auto function : contract.getOps<evm::FuncOp>()) {
    std::vector<std::string> names = namesOfFunction(
        selectorText(function.getKind(), function.getSelector()),
        function.getSignature().value_or(""));
    if (llvm::is_contained(names, name.text))
      matches.push_back(function);
    llvm::append_range(known, names);
  }
  if (Error error = name.expectOneOf(known, "function"))
    return error;
  return matches;
}

static Error correct(evm::ContractOp contract, const Artifact &artifact,
                     const ContractConfig &config) {
  auto builder = OpBuilder::atBlockEnd(&contract.getBodyRegion().front());
  for (const auto &[name, action] : config.actions) {
    auto functions = findFunctions(contract, name);
    if (!functions)
      return functions.takeError();
    for (evm::FuncOp function : *functions)
      bmg::ActionOp::create(builder, function.getLoc(), function.getSymName(),
                            action.text);
  }
  for (const auto &[role, variable] : config.roles)
    bmg::RoleOp::create(builder, contract.getLoc(), role.text, variable.text,
                        "given at " + role.place);
  if (config.constructorArguments)
    return setConstructorArguments(contract, artifact,
                                   *config.constructorArguments);
  return Error::success();
}

Error vetsc::applyCorrections(ModuleOp module, ArrayRef<Artifact> artifacts,
                              const Config &config) {
  for (auto [contract, artifact] :
       llvm::zip_equal(module.getOps<evm::ContractOp>(), artifacts))
    for (const ContractConfig &settings : config.contracts)
      if (settings.name.text == artifact.name)
        if (Error error = correct(contract, artifact, settings))
          return error;
  return Error::success();
}
