//===- Request.cpp - One line of a batch's input --------------------------===//

#include "lib/Batch/Request.h"

#include "lib/EVM/Keccak.h"
#include "lib/Input/Json.h"
#include "lib/Input/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace vetsc;

static bool isAddress(StringRef text) {
  return text.consume_front("0x") && text.size() == 40 &&
         all_of(text, isHexDigit);
}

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
  if (isAddress(address))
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
      : isAddress(line)     ? Request{Kind::Address, line.str()}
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

/// Runs curl, since loading a TLS library would slow every other command.
static Expected<std::unique_ptr<MemoryBuffer>> fetchCode(StringRef address,
                                                         StringRef url) {
  if (url.empty())
    return createStringError("an address needs a node: give --rpc URL");
  ErrorOr<std::string> curl = sys::findProgramByName("curl");
  if (!curl)
    return createStringError("an address needs curl, which is not installed");
  SmallString<128> reply;
  if (std::error_code error =
          sys::fs::createTemporaryFile("vetsc", "json", reply))
    return errorCodeToError(error);
  FileRemover remover(reply);

  std::string body =
      R"({"jsonrpc":"2.0","id":1,"method":"eth_getCode","params":[")" +
      address.str() + R"(","latest"]})";
  int status = sys::ExecuteAndWait(
      *curl, {"curl", "--silent", "--fail", "--globoff", "--proto",
              "=http,https", "--max-time", "30", "--max-filesize", "4M",
              "--header", "Content-Type: application/json", "--data-raw", body,
              "--output", reply, "--url", url});
  // The URL is not repeated, since it often holds a key.
  if (status)
    return createStringError("the node gave no answer (curl's status " +
                             Twine(status) + ")");
  return readText(reply);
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
    return parseInputs((*reply)->getBuffer(), request.value);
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
