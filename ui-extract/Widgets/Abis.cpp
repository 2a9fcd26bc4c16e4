//===- Abis.cpp - What a front end says about the contract that it calls --===//

#include "ui-extract/Widgets/Abis.h"

#include "lib/EVM/Keccak.h"
#include "lib/Input/AbiJson.h"
#include "ui-extract/Flow/Clients.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

namespace vetsc::extract {

static constexpr unsigned maxHintDepth = 4, maxTupleDepth = 16;

/// Reads the parameters up to the closing parenthesis, which it consumes.
static std::vector<AbiParameter> consumeParameters(StringRef &text,
                                                   unsigned depth) {
  std::vector<AbiParameter> parameters;
  while (text = text.ltrim(", \n\t"),
         !text.empty() && !text.consume_front(")")) {
    std::string type;
    if (depth < maxTupleDepth &&
        (text.consume_front("tuple(") || text.consume_front("(")))
      type = "(" +
             AbiFunction{.inputs = consumeParameters(text, depth + 1)}
                 .arguments() +
             ")";
    StringRef rest = text.substr(0, text.find_first_of(",)"));
    text = text.drop_front(rest.size());
    StringRef word = rest.split(' ').first, base = word.split('[').first;
    type += base.str() + (base == "uint" || base == "int" ? "256" : "") +
            word.drop_front(base.size()).str();
    parameters.push_back({.type = type});
  }
  return parameters;
}

std::optional<AbiFunction> parseHumanSignature(StringRef text) {
  text = text.trim();
  text.consume_front("function ");
  auto [name, rest] = text.split('(');
  if (!text.contains('(') || name.trim().contains(' ') || name == "constructor")
    return std::nullopt;
  AbiFunction function{.name = name.trim().str(),
                       .inputs = consumeParameters(rest, 0)};
  rest = rest.split("returns").first;
  function.mutability = rest.contains("view") || rest.contains("pure") ? "view"
                        : rest.contains(" payable") ? "payable"
                                                    : "nonpayable";
  if (name == "receive" || name == "fallback")
    function.kind = name == "receive" ? AbiFunction::Kind::Receive
                                      : AbiFunction::Kind::Fallback;
  else
    function.selector = selectorOf(function.signature());
  return function;
}

static void writeJson(llvm::json::OStream &out, const Node *node) {
  if (node->is(Kind::Array)) {
    out.array([&] {
      for (const Node *item : node->kids)
        writeJson(out, item);
    });
  } else if (node->is(Kind::Object)) {
    out.object([&] {
      for (const Node *entry : node->kids)
        if (entry->is(Kind::Property) && llvm::isASCII(entry->text)) {
          out.attributeBegin(entry->text);
          writeJson(out, entry->kids[0]);
          out.attributeEnd();
        }
    });
  } else if (node->is(Kind::String) && llvm::isASCII(node->text)) {
    out.value(node->text);
  } else {
    // A minifier writes `!0` for true.
    out.value(node->text == "true" ||
              (node->is(Kind::Unary) && node->kids[0]->text == "0"));
  }
}

/// The name of the artifact, variable or file that holds an ABI.
static StringRef contractNameOf(const Node *abi) {
  const Node *holder = abi->parent;
  if (holder->is(Kind::Property))
    if (const Node *name = holder->parent->property("contractName");
        name && !name->text.empty())
      return name->text;
  // A table of deployments files each under its contract's name.
  if (holder->is(Kind::Property) && holder->parent->parent->is(Kind::Property))
    return holder->parent->parent->text;
  if (holder->is(Kind::Declare) && holder->kids[0]->text.size() > 3)
    return holder->kids[0]->text;
  return llvm::sys::path::stem(abi->file->path);
}

const Target *AbiReader::read(const Node *abi) {
  auto [entry, isNew] = abis.try_emplace(abi);
  Target &target = entry->second;
  if (isNew) {
    target.name = contractNameOf(abi);
    target.paths = {abi->file->path};
    std::string json;
    if (abi->is(Kind::Array) && !abi->kids[0]->is(Kind::String)) {
      llvm::raw_string_ostream os(json);
      llvm::json::OStream out(os);
      writeJson(out, abi);
    }
    llvm::consumeError(
        parseAbi(abi->is(Kind::String) ? abi->text : StringRef(json))
            .moveInto(target.functions));
    for (const Node *item : abi->kids) {
      const Node *type = item->property("type"), *name = item->property("name");
      if (type && name && type->text == "event")
        events.insert(name->text);
      if (std::optional<AbiFunction> function = parseHumanSignature(item->text))
        target.functions.push_back(std::move(*function));
    }
  }
  return target.functions.empty() ? nullptr : &target;
}

void AbiReader::gatherFromMaker(const Value &contract, Identity &identity,
                                unsigned depth) {
  const Node *maker = contract.node;
  if (!maker->is(Kind::Call) && !maker->is(Kind::New))
    return identity.names.push_back(maker->lastName());
  if (!identity.maker)
    identity.maker = maker;
  SmallVector<const Node *> parts(maker->arguments());
  // `Auction.deployed()` and `Auction__factory.connect(...)`.
  if (maker->kids[0]->is(Kind::Member))
    parts.push_back(maker->kids[0]->kids[0]);
  for (const Node *part : parts) {
    identity.names.push_back(part->is(Kind::Member, "abi")
                                 ? part->kids[0]->lastName()
                                 : part->lastName());
    gather(evaluator.eval(part, contract.env), identity, depth + 1);
  }
}

void AbiReader::gather(const Values &hints, Identity &identity,
                       unsigned depth) {
  for (const Value &hint : depth < maxHintDepth ? hints : Values()) {
    bool isJson = hint.isString() && hint.node->is(Kind::String) &&
                  hint.text.ltrim().starts_with("[");
    if (isAbi(hint) || isJson) {
      if (const Target *abi = read(hint.node);
          abi && !is_contained(identity.abis, abi))
        identity.abis.push_back(abi);
    } else if (hint.is(Sort::Contract)) {
      gatherFromMaker(hint, identity, depth);
    } else if (hint.is(Sort::Module)) {
      gather(evaluator.member(hint, "default", hint.node), identity, depth + 1);
      gather(evaluator.member(hint, "abi", hint.node), identity, depth + 1);
    } else if (hint.is(Sort::Object)) {
      for (StringRef key : {"abi", "contractName", "name", "contractInterface"})
        gather(evaluator.option(hint, key), identity, depth + 1);
    } else if (hint.isString() || hint.isOpaque()) {
      identity.names.push_back(hint.node && hint.node->is(Kind::Import)
                                   ? llvm::sys::path::stem(hint.node->text)
                                   : hint.text);
    }
  }
}

Identity AbiReader::identify(const Values &hints) {
  Identity identity;
  gather(hints, identity, 0);
  return identity;
}

std::vector<const Target *> AbiReader::all() {
  std::vector<const Target *> found;
  for (const SourceFile &file : evaluator.program.project.allFiles())
    if (file.root)
      file.root->walk([&](const Node *node) {
        if (!isAbi({Sort::Object, node}))
          return true;
        if (const Target *abi = read(node))
          found.push_back(abi);
        return false;
      });
  return found;
}

} // namespace vetsc::extract
