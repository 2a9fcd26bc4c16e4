//===- Chromium.h - A headless Chromium, and the pipe to it ---------------===//

#ifndef VETSC_UI_EXTRACT_BROWSER_CHROMIUM_H
#define VETSC_UI_EXTRACT_BROWSER_CHROMIUM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <optional>
#include <sys/types.h>

namespace vetsc::browser {

using Clock = std::chrono::steady_clock;

/// A browser with a profile of its own. Neither outlives this object, nor this
/// process if it is killed.
class Chromium {
public:
  /// Starts `program`, or if that is empty the Chromium on PATH. It can connect
  /// to nothing but `endpoints`, each of which is "host:port".
  static llvm::Expected<std::unique_ptr<Chromium>>
  launch(llvm::StringRef program, llvm::ArrayRef<std::string> endpoints);

  Chromium(const Chromium &) = delete;
  ~Chromium();

  void send(llvm::StringRef message);
  /// The next message, or nothing at the deadline. It is an error if the
  /// browser has ended.
  llvm::Expected<std::optional<std::string>>
  receive(Clock::time_point deadline);

private:
  Chromium() = default;

  llvm::Error createProfile();
  llvm::Error spawn(llvm::ArrayRef<std::string> command);
  bool readLog();

  llvm::SmallString<64> profile;
  pid_t group = 0;
  int channel = -1;
  /// The standard error of each of the browser's processes.
  int log = -1;
  std::string received, lastWords;
};

} // namespace vetsc::browser

#endif // VETSC_UI_EXTRACT_BROWSER_CHROMIUM_H
