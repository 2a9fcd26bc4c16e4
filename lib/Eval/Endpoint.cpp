//===- Endpoint.cpp - A client for OpenAI-compatible servers --------------===//

#include "lib/Eval/Endpoint.h"

#include "lib/Http/Http.h"
#include "lib/Input/Text.h"
#include "lib/Report/Output.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SHA256.h"

#include <nlohmann/json.hpp>
#include <thread>

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;
using namespace std::chrono_literals;

constexpr auto firstPause = 250ms;
constexpr auto longestPause = 300s;

Expected<std::unique_ptr<Endpoint>> Endpoint::create(EndpointOptions options) {
  StringRef url = options.url;
  if (!url.starts_with("https://") && !url.starts_with("http://"))
    return createStringError("the endpoint must be an http or https URL");
  options.key = StringRef(options.key).trim().str();
  if (!all_of(options.key, isPrint))
    return createStringError(keyVariable +
                             " holds a character that no key has");
  if (!options.key.empty() && url.starts_with("http://") && !isLoopback(url))
    return createStringError("the key would travel unencrypted; use https, or "
                             "unset " +
                             keyVariable);
  if (Error error =
          fileError(options.cache, sys::fs::create_directories(options.cache)))
    return error;
  return std::unique_ptr<Endpoint>(new Endpoint(std::move(options)));
}

void Endpoint::awaitTurn() {
  std::unique_lock lock(mutex);
  while (Clock::now() < nextTurn) {
    Clock::time_point turn = nextTurn;
    lock.unlock();
    std::this_thread::sleep_until(turn);
    lock.lock();
  }
  if (options.requestsPerMinute)
    nextTurn = Clock::now() + Clock::duration(1min) / options.requestsPerMinute;
}

void Endpoint::pauseAll(Clock::duration pause) {
  std::lock_guard lock(mutex);
  nextTurn = std::max(nextTurn, Clock::now() + pause);
}

/// Servers quote the key that they reject, and the URL that they do not know.
std::string Endpoint::redact(std::string text) const {
  SmallVector<StringRef> secrets = {options.key};
  for (StringRef parameter :
       split(StringRef(options.url).split('?').second, '&'))
    secrets.push_back(parameter.split('=').second);
  for (StringRef secret : secrets) {
    // Local servers take placeholders such as "x", which any reply contains.
    if (secret.size() < 8)
      continue;
    SmallVector<StringRef> parts;
    StringRef(text).split(parts, secret);
    text = join(parts, "[hidden]");
  }
  return text;
}

static bool tryReading(StringRef reply,
                       function_ref<void(const nlohmann::json &)> read) {
  try {
    read(nlohmann::json::parse(reply));
    return true;
  } catch (const nlohmann::json::exception &) {
    return false;
  }
}

static std::string describeRefusal(long status, StringRef body) {
  std::string detail;
  tryReading(body, [&](const nlohmann::json &reply) {
    const nlohmann::json &error = reply.at("error");
    detail = ": " + (error.is_string() ? error : error.at("message"))
                        .get<std::string>()
                        .substr(0, 300);
  });
  if (status == 401)
    detail += ("; the key is read from " + keyVariable).str();
  return formatv("status {0}{1}", status, detail);
}

Expected<std::string> Endpoint::post(StringRef route, StringRef body,
                                     Reader read) {
  auto [base, query] = StringRef(options.url).split('?');
  std::string url =
      (base.rtrim('/') + route + (query.empty() ? "" : "?") + query).str();
  std::vector<std::string> headers;
  if (!options.key.empty())
    headers.push_back("Authorization: Bearer " + options.key);

  for (unsigned attempt = 0;; ++attempt) {
    awaitTurn();
    Clock::duration pause = firstPause * (1 << std::min(attempt, 8U));
    std::string failure = "the reply is not what the API prescribes";
    if (Expected<HttpReply> reply = postJson(
            url, body, headers, std::chrono::seconds(options.timeout))) {
      std::string text = redact(std::move(reply->body));
      if (reply->status == 200 && tryReading(text, read))
        return text;
      if (reply->status != 200)
        failure = describeRefusal(reply->status, text);
      if (reply->status != 200 && !reply->isTransient())
        return createStringError("the endpoint refused a request with " +
                                 failure);
      pause = std::max<Clock::duration>(
          pause, std::min(reply->retryAfter, longestPause));
    } else {
      failure = toString(reply.takeError());
    }
    if (attempt == options.retries)
      return createStringError(formatv("the endpoint failed {0} times: {1}; "
                                       "the same command resumes the run",
                                       attempt + 1, failure));
    pauseAll(pause);
  }
}

Error Endpoint::request(StringRef route, const nlohmann::json &body,
                        unsigned run, Reader read) {
  std::string text = body.dump(-1, ' ', /*ensure_ascii=*/false,
                               nlohmann::json::error_handler_t::replace);
  std::string identity =
      formatv("{0} {1} {2} {3}", options.url, route, run, text);
  std::string entry =
      options.cache + "/" +
      toHex(SHA256::hash(arrayRefFromStringRef(identity)), true);
  if (auto cached = MemoryBuffer::getFile(entry);
      cached && tryReading((*cached)->getBuffer(), read))
    return Error::success();

  Expected<std::string> reply = post(route, text, read);
  if (!reply)
    return reply.takeError();
  return writeFile(entry, [&](raw_ostream &os) { os << *reply; });
}

Expected<std::string> Endpoint::chat(StringRef model,
                                     ArrayRef<Message> messages,
                                     std::optional<double> temperature,
                                     unsigned run) {
  nlohmann::json body = {{"model", model.str()}};
  for (const Message &message : messages)
    body["messages"].push_back(
        {{"role", message.role}, {"content", message.content}});
  if (temperature)
    body["temperature"] = *temperature;

  std::string text;
  auto read = [&](const nlohmann::json &reply) {
    const auto &content = reply.at("choices").at(0).at("message").at("content");
    text = content.is_null() ? "" : content.get<std::string>();
  };
  if (Error error = request("/chat/completions", body, run, read))
    return error;
  return text;
}

Expected<std::vector<double>> Endpoint::embed(StringRef model, StringRef text) {
  std::vector<double> vector;
  auto read = [&](const nlohmann::json &reply) {
    reply.at("data").at(0).at("embedding").get_to(vector);
  };
  if (Error error = request("/embeddings",
                            {{"model", model.str()}, {"input", text.str()}},
                            /*run=*/0, read))
    return error;
  return vector;
}
