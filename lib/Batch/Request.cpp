//===- Request.cpp - One line of a batch's input --------------------------===//

#include "lib/Batch/Request.h"

#include "lib/Chain/Node.h"
#include "lib/EVM/Keccak.h"
#include "lib/Input/Json.h"
#include "lib/Input/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace vetsc;

static Request parseObject(StringRef line) {
  using Kind = Request::Kind;
  Expected<JsonDocument> document = JsonDocument::parse(line);
  if (!document)
    return {Kind::Invalid, toString(document.takeError())};
  Json object = document->root();
  std::optional<int64_t> number = object["id"].integer();
  std::string id = number ? itostr(*number) : object["id"].string().str();
  StringRef address = object["address"].string();
  // A data set often has both an address and its code.
  if (object["code"].isString())
    return {Kind::Code, object["code"].string().str(),
            id.empty() ? address.str() : id};
  if (object["path"].isString())
    return {Kind::Path, object["path"].string().str(), id};
  if (parseAddress(address))
    return {Kind::Address, address.str(), id};
  return {Kind::Invalid,
          object["address"]
              ? "an address is 0x and 40 hexadecimal digits"
              : "expected a \"code\", a \"path\" or an \"address\"",
          id};
}

Request Request::parse(StringRef line) {
  Request request =
      line.starts_with("{") ? parseObject(line)
      : parseAddress(line)  ? Request{Kind::Address, line.str()}
      : all_of(line.substr(line.starts_with("0x") ? 2 : 0), isHexDigit) &&
              !sys::fs::exists(line)
          ? Request{Kind::Code, line.str()}
          : Request{Kind::Path, line.str()};
  if (request.id.empty())
    request.id = request.kind == Kind::Path || request.kind == Kind::Address
                     ? request.value
                     : keccak(line).toHex(64).substr(2, 16);
  return request;
}

static Expected<Bytes> fetchCode(StringRef address, StringRef url) {
  if (url.empty())
    return createStringError("an address needs a node: give --rpc URL");
  Expected<Node> node = Node::connect(url.str(), Node::usualPatience);
  if (!node)
    return node.takeError();
  Expected<Bytes> code = node->code(*parseAddress(address));
  if (code && code->empty())
    return fileError(address, "has no code; the account is no contract");
  return code;
}

static Expected<Inputs> parseInputs(StringRef text, StringRef name) {
  Inputs inputs;
  if (Error error = parseArtifacts(text, name).moveInto(inputs.artifacts))
    return error;
  return inputs;
}

static Expected<Inputs> read(const Request &request, StringRef rpcUrl) {
  switch (request.kind) {
  case Request::Kind::Invalid:
    return createStringError(request.value);
  case Request::Kind::Path:
    if (request.value == "-")
      return createStringError("a line cannot name standard input");
    return readInputs(request.value);
  case Request::Kind::Code:
    return parseInputs(request.value, "code");
  case Request::Kind::Address:
    auto reply = fetchCode(request.value, rpcUrl);
    if (!reply)
      return reply.takeError();
    return parseInputs(toHexText(*reply), request.value);
  }
  llvm_unreachable("unknown kind of request");
}

Expected<Inputs> Request::load(StringRef rpcUrl) const {
  Expected<Inputs> inputs = read(*this, rpcUrl);
  // Bare code gets one name, so that its copies can share a report.
  if (inputs && inputs->artifacts.size() == 1 && inputs->folders.empty())
    if (Artifact &artifact = inputs->artifacts.front(); !artifact.abi)
      artifact = {.name = "Contract", .code = std::move(artifact.code)};
  return inputs;
}

Word vetsc::digestOf(const Inputs &inputs) {
  std::string text = join(inputs.folders, "\n");
  for (const Artifact &artifact : inputs.artifacts)
    text += "\n" + join(artifact.paths, "\n") + keccak(artifact.code).toHex(64);
  return keccak(text);
}
