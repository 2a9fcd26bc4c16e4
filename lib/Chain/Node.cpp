//===- Node.cpp - Reads a chain over JSON-RPC, at one block ---------------===//

#include "lib/Chain/Node.h"

#include "lib/Http/Http.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <thread>

using namespace llvm;
using namespace vetsc;
using namespace std::chrono_literals;

constexpr unsigned maxAttempts = 4;
constexpr auto firstPause = 250ms;
constexpr auto longestPause = 10s;

static std::string quote(const Word &word, unsigned digits = 0) {
  return '"' + (digits ? word.toHex(digits) : word.toHex()) + '"';
}

static std::string quoteAddress(const Address &address) {
  return quote(address, 2 * addressBytes);
}

/// A key may be any part of the URL, so each long word of it is left out.
std::string Node::redact(StringRef text) const {
  constexpr size_t maxLength = 200, shortestKey = 6;
  std::string result = text.str();
  SmallVector<StringRef> words;
  SplitString(url, words, ":/?&=@#");
  for (StringRef word : words)
    for (size_t at = 0;
         word.size() >= shortestKey &&
         (at = result.find(word.str(), at)) != std::string::npos;)
      result.replace(at++, word.size(), "*");
  return result.substr(0, maxLength);
}

/// Some nodes report a rate limit in the body, with status 200 (EIP-1474).
static bool isRateLimit(const HttpReply &reply) {
  constexpr int64_t tooManyRequests = 429, limitExceeded = -32005;
  if (reply.status == tooManyRequests)
    return true;
  if (!StringRef(reply.body).contains("\"error\""))
    return false;
  JsonDocument document = JsonDocument::parseIfValid(reply.body);
  std::optional<int64_t> code = document.root()["error"]["code"].integer();
  return code == tooManyRequests || code == limitExceeded;
}

Expected<std::string> Node::post(StringRef body) const {
  for (unsigned attempt = 1;; ++attempt) {
    Expected<HttpReply> reply = postJson(url, body, {}, timeout);
    if (!reply)
      return createStringError("the node did not answer: " +
                               toString(reply.takeError()));
    bool isLimited = isRateLimit(*reply);
    if ((isLimited || reply->isTransient()) && attempt < maxAttempts &&
        reply->retryAfter <= longestPause) {
      std::this_thread::sleep_for(std::max<std::chrono::milliseconds>(
          reply->retryAfter, firstPause * (1 << (attempt - 1))));
      continue;
    }
    if (isLimited)
      return createStringError("the node keeps limiting the rate of requests; "
                               "try again later, or use another");
    if (reply->status == 401 || reply->status == 403)
      return createStringError("the node refused the request (HTTP " +
                               Twine(reply->status) +
                               "); is the key in the URL right?");
    if (reply->status != 200 && !StringRef(reply->body).contains("\"jsonrpc\""))
      return createStringError("the node answered with HTTP status " +
                               Twine(reply->status));
    return std::move(reply->body);
  }
}

Expected<JsonDocument> Node::request(StringRef method,
                                     const Twine &parameters) const {
  Expected<std::string> text =
      post((R"({"jsonrpc":"2.0","id":1,"method":")" + method +
            R"(","params":[)" + parameters + "]}")
               .str());
  if (!text)
    return text.takeError();
  JsonDocument document = JsonDocument::parseIfValid(*text);
  if (Json error = document.root()["error"])
    return createStringError(
        "the node answered " + method + " with an error: " +
        redact(error.isString() ? error.string() : error["message"].string()));
  if (!document.root()["result"])
    return createStringError("the answer to " + method +
                             " is no JSON-RPC result; is the URL a node's?");
  return document;
}

Expected<Bytes> Node::read(StringRef method, const Twine &parameters) const {
  Expected<JsonDocument> document =
      request(method, parameters + "," + quote(number));
  if (!document)
    return document.takeError();
  // A quantity has no leading zeros, and so may have an odd number of digits.
  StringRef digits = document->root()["result"].string();
  std::optional<Bytes> bytes;
  if (digits.consume_front("0x"))
    bytes = parseHexText((digits.size() % 2 ? "0" : "") + digits.str());
  if (!bytes)
    return createStringError("the answer to " + method + " is not hexadecimal");
  return std::move(*bytes);
}

static Expected<Word> toWord(Expected<Bytes> bytes) {
  if (!bytes)
    return bytes.takeError();
  return readWord(*bytes, 0, std::min<size_t>(bytes->size(), Word::numBytes));
}

Expected<Node> Node::connect(std::string url, std::chrono::seconds timeout) {
  if (!StringRef(url).starts_with_insensitive("http://") &&
      !StringRef(url).starts_with_insensitive("https://"))
    return createStringError("--rpc takes a URL that starts with http:// or "
                             "https://");
  Node node(std::move(url), timeout);
  Expected<JsonDocument> latest =
      node.request("eth_getBlockByNumber", R"("latest",false)");
  if (!latest)
    return latest.takeError();
  Json block = latest->root()["result"];
  std::optional<Word> number = Word::parse(block["number"].string());
  std::optional<Word> timestamp = Word::parse(block["timestamp"].string());
  constexpr unsigned clockBits = 39;
  if (!number || !timestamp || (*number | *timestamp).activeBits() > clockBits)
    return createStringError("the node's latest block has no number or time");
  node.number = *number;
  node.timestamp = *timestamp;
  return node;
}

Expected<Bytes> Node::code(const Address &account) {
  return read("eth_getCode", quoteAddress(account));
}

Expected<Word> Node::balance(const Address &account) {
  return toWord(read("eth_getBalance", quoteAddress(account)));
}

Expected<Word> Node::load(const Address &account, const Word &slot) {
  if (auto known = slots[account].find(slot); known != slots[account].end())
    return known->second;
  Expected<Word> word = toWord(
      read("eth_getStorageAt", quoteAddress(account) + "," + quote(slot)));
  if (word)
    slots[account][slot] = *word;
  return word;
}

Expected<Word> Node::ask(const Address &account, uint32_t selector) {
  return toWord(
      read("eth_call", R"({"to":)" + quoteAddress(account) + R"(,"data":)" +
                           quote(selector, 2 * sizeof(selector)) + "}"));
}
