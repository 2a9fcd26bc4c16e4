//===- DevTools.h - Commands and events of the DevTools protocol ----------===//

#ifndef VETSC_UI_EXTRACT_BROWSER_DEVTOOLS_H
#define VETSC_UI_EXTRACT_BROWSER_DEVTOOLS_H

#include "lib/Input/Json.h"
#include "ui-extract/Browser/Chromium.h"

#include <functional>
#include <nlohmann/json.hpp>

namespace vetsc::browser {

/// JSON text, in which a byte that is not UTF-8 is replaced.
std::string toText(const nlohmann::json &value);

/// A conversation with the browser. The first failure ends it: from then on
/// commands return nothing, and callers need to check only now and then.
class DevTools {
public:
  using Listener = std::function<void(llvm::StringRef event, Json parameters)>;

  DevTools(Chromium &chromium, Listener listener)
      : chromium(chromium), listener(std::move(listener)) {}

  /// Sends a command, to the browser or to a session, and does not wait.
  int64_t post(llvm::StringRef method, nlohmann::json parameters,
               llvm::StringRef session = "");
  /// Hands events to the listener until the command `id` has its reply. There
  /// is none if the deadline comes first.
  std::optional<JsonDocument> await(int64_t id, Clock::time_point deadline);
  /// Hands events to the listener until `done` or the deadline.
  void listen(llvm::function_ref<bool()> done, Clock::time_point deadline);

  void fail(const llvm::Twine &cause);
  /// Empty while all is well.
  llvm::StringRef failure() const { return firstFailure; }

private:
  std::optional<JsonDocument> next(Clock::time_point deadline);

  Chromium &chromium;
  Listener listener;
  int64_t lastId = 0;
  std::string firstFailure;
};

} // namespace vetsc::browser

#endif // VETSC_UI_EXTRACT_BROWSER_DEVTOOLS_H
