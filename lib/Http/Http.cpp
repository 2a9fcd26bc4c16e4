//===- Http.cpp - Posting JSON to a server that the user named ------------===//

#include "lib/Http/Http.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <curl/curl.h>
#include <dlfcn.h>

using namespace llvm;
using namespace vetsc;

constexpr size_t maxReplySize = size_t(64) << 20;

/// curl and the thirty libraries behind it take longer to load than a small
/// contract takes to vet, and few runs need them.
static void *curlLibrary() {
  static void *library = dlopen("libcurl.so.4", RTLD_NOW);
  return library;
}

#define CURL_CALL(name)                                                        \
  reinterpret_cast<decltype(&curl_##name)>(dlsym(curlLibrary(), "curl"         \
                                                                "_" #name))

static size_t appendToBody(char *data, size_t, size_t size, HttpReply *reply) {
  if (reply->body.size() + size > maxReplySize)
    return 0;
  reply->body.append(data, size);
  return size;
}

bool vetsc::isLoopback(StringRef url) {
  return Regex(R"(^https?://(localhost|127\.0\.0\.1|\[::1])(:[0-9]+)?([/?]|$))")
      .match(url);
}

Expected<HttpReply> vetsc::postJson(const std::string &url, StringRef body,
                                    ArrayRef<std::string> headers,
                                    std::chrono::seconds timeout) {
  if (!curlLibrary())
    return createStringError("libcurl is missing; install libcurl4");
  // curl keeps a handle's connection open for its next request.
  thread_local std::unique_ptr<CURL, void (*)(CURL *)> handle(
      CURL_CALL(easy_init)(), CURL_CALL(easy_cleanup));

  auto *append = CURL_CALL(slist_append);
  curl_slist *lines = append(nullptr, "Content-Type: application/json");
  for (const std::string &header : headers)
    lines = append(lines, header.c_str());
  scope_exit freeLines([&] { CURL_CALL(slist_free_all)(lines); });

  HttpReply reply;
  auto set = [](CURLoption option, auto value) {
    CURL_CALL(easy_setopt)(handle.get(), option, value);
  };
  set(CURLOPT_URL, url.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_PROXY, isLoopback(url) ? "" : nullptr);
  set(CURLOPT_HTTPHEADER, lines);
  set(CURLOPT_POSTFIELDS, body.data());
  set(CURLOPT_POSTFIELDSIZE_LARGE, curl_off_t(body.size()));
  set(CURLOPT_TIMEOUT, long(timeout.count()));
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_WRITEFUNCTION, appendToBody);
  set(CURLOPT_WRITEDATA, &reply);

  CURLcode code = CURL_CALL(easy_perform)(handle.get());
  if (code == CURLE_WRITE_ERROR)
    return createStringError("the reply is larger than 64 MB");
  if (code != CURLE_OK)
    return createStringError(StringRef(CURL_CALL(easy_strerror)(code)).lower());
  curl_off_t pause = 0;
  CURL_CALL(easy_getinfo)(handle.get(), CURLINFO_RESPONSE_CODE, &reply.status);
  CURL_CALL(easy_getinfo)(handle.get(), CURLINFO_RETRY_AFTER, &pause);
  reply.retryAfter = std::chrono::seconds(pause);
  return reply;
}
