//===- Browser.h - Finds widgets by using the running front end -----------===//

#ifndef VETSC_UI_EXTRACT_BROWSER_BROWSER_H
#define VETSC_UI_EXTRACT_BROWSER_BROWSER_H

#include "lib/Witness/Witness.h"
#include "ui-extract/Extract.h"

namespace vetsc::browser {

struct Options {
  /// The browser to run; by default the Chromium on PATH.
  std::string program;
  /// What the page may reach besides its own origin.
  std::vector<std::string> allowedOrigins;
  /// By default the network that an artifact was deployed to, or else 31337.
  std::optional<uint64_t> chainId;
  /// After how many seconds without a response the page has hung.
  unsigned patience = 15;
};

/// Transactions that lead to states worth showing to the page.
struct Lead {
  /// The index of the artifact.
  size_t contract;
  Witness witness;
};

struct Visit {
  extract::FrontEnd frontEnd;
  /// What the user should know, such as each request that was blocked.
  std::vector<std::string> warnings;
  /// Why the page was not explored to the end, or nothing.
  std::string failure;
};

/// Runs `frontEnd`, a folder, a page or a URL, against `artifacts` deployed on
/// the built-in EVM. It is an error if the browser or the page cannot be
/// opened.
llvm::Expected<Visit> visit(llvm::StringRef frontEnd,
                            llvm::ArrayRef<Artifact> artifacts,
                            llvm::ArrayRef<Lead> leads, const Spec &spec,
                            const Options &options);

} // namespace vetsc::browser

#endif // VETSC_UI_EXTRACT_BROWSER_BROWSER_H
