//===- Endpoint.h - A client for OpenAI-compatible servers ----------------===//

#ifndef VETSC_LIB_EVAL_ENDPOINT_H
#define VETSC_LIB_EVAL_ENDPOINT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <mutex>
#include <nlohmann/json_fwd.hpp>

namespace vetsc::eval {

/// The variable that holds the key. It is not OPENAI_API_KEY, which would send
/// one provider's key to whichever endpoint is named.
constexpr llvm::StringLiteral keyVariable = "VETSC_EVAL_API_KEY";

struct Message {
  std::string role, content;
};

struct EndpointOptions {
  /// What comes before "/chat/completions".
  std::string url;
  std::string key;
  /// The folder in which replies are kept.
  std::string cache;
  unsigned retries = 6;
  /// Zero is no limit.
  unsigned requestsPerMinute = 0;
  unsigned timeout = 300;
};

/// Is safe to share between threads. Neither the key nor the URL appears in an
/// error, a reply or the cache.
class Endpoint {
public:
  static llvm::Expected<std::unique_ptr<Endpoint>>
  create(EndpointOptions options);

  /// The model's reply, which is empty if it refused. Each `run` of a question
  /// is asked, and cached, apart.
  llvm::Expected<std::string> chat(llvm::StringRef model,
                                   llvm::ArrayRef<Message> messages,
                                   std::optional<double> temperature,
                                   unsigned run = 0);

  llvm::Expected<std::vector<double>> embed(llvm::StringRef model,
                                            llvm::StringRef text);

private:
  using Clock = std::chrono::steady_clock;
  /// Takes what is wanted from a reply, or throws nlohmann's exceptions.
  using Reader = llvm::function_ref<void(const nlohmann::json &)>;

  explicit Endpoint(EndpointOptions options) : options(std::move(options)) {}

  llvm::Error request(llvm::StringRef route, const nlohmann::json &body,
                      unsigned run, Reader read);
  llvm::Expected<std::string> post(llvm::StringRef route, llvm::StringRef body,
                                   Reader read);
  void awaitTurn();
  void pauseAll(Clock::duration pause);
  std::string redact(std::string text) const;

  EndpointOptions options;
  std::mutex mutex;
  Clock::time_point nextTurn;
};

} // namespace vetsc::eval

#endif // VETSC_LIB_EVAL_ENDPOINT_H
