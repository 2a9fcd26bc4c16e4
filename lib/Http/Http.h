//===- Http.h - Posting JSON to a server that the user named --------------===//

#ifndef VETSC_LIB_HTTP_HTTP_H
#define VETSC_LIB_HTTP_HTTP_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <chrono>

namespace vetsc {

struct HttpReply {
  long status = 0;
  std::string body;
  /// The pause that the server asks for, or zero.
  std::chrono::seconds retryAfter{};

  /// Whether the same request may fare better later.
  bool isTransient() const {
    return status == 408 || status == 429 || status >= 500;
  }
};

/// Whether `url` names this machine.
bool isLoopback(llvm::StringRef url);

/// Posts over HTTP or HTTPS, and follows no redirect. Each header is a whole
/// line. Since a URL may hold a key, an error gives the cause alone.
llvm::Expected<HttpReply> postJson(const std::string &url, llvm::StringRef body,
                                   llvm::ArrayRef<std::string> headers,
                                   std::chrono::seconds timeout);

} // namespace vetsc

#endif // VETSC_LIB_HTTP_HTTP_H
