//===- BrowserFlags.h - The options of --browser --------------------------===//

#ifndef VETSC_TOOLS_VETSC_BROWSERFLAGS_H
#define VETSC_TOOLS_VETSC_BROWSERFLAGS_H

#include "tools/vetsc/Command.h"
#include "ui-extract/Browser/Browser.h"

namespace vetsc {

/// What reports call a front end. The query of a URL may hold a key.
std::string nameOfFrontEnd(llvm::StringRef path);

/// `--browser --allow-origin URL --chromium PATH --chain-id N
/// --page-timeout S`.
struct BrowserFlags {
  explicit BrowserFlags(Command &command);

  /// Explores a front end, and prints the warnings and the failure, which it
  /// makes start with the front end's name.
  llvm::Expected<browser::Visit> visit(llvm::StringRef frontEnd,
                                       llvm::ArrayRef<Artifact> artifacts,
                                       llvm::ArrayRef<browser::Lead> leads,
                                       const Spec &spec) const;

  llvm::cl::opt<bool> isOn;
  llvm::cl::list<std::string> allowedOrigins;
  llvm::cl::opt<std::string> program;
  llvm::cl::opt<uint64_t> chainId;
  llvm::cl::opt<unsigned> patience;
};

} // namespace vetsc

#endif // VETSC_TOOLS_VETSC_BROWSERFLAGS_H
