//===- Tab.h - An untrusted page, with the wallet injected ----------------===//

#ifndef VETSC_UI_EXTRACT_BROWSER_TAB_H
#define VETSC_UI_EXTRACT_BROWSER_TAB_H

#include "ui-extract/Browser/DevTools.h"
#include "ui-extract/Browser/Scenes.h"
#include "ui-extract/Browser/Site.h"

#include "llvm/ADT/StringSet.h"

namespace vetsc::browser {

/// What went wrong around the page, without stopping the exploration.
struct Incidents {
  /// URLs, without their queries.
  std::set<std::string> blocked, missingScripts;
  /// The first exception that nothing caught as the page loaded. Later ones
  /// are mostly transactions that reverted.
  std::string exception;
};

/// The browser's one tab. It decides each request and answers each dialog.
class Tab {
public:
  /// A page that does not respond for `patience` has hung.
  Tab(Chromium &chromium, const Site &site, Wallet &wallet,
      std::chrono::seconds patience);

  /// Opens the site afresh. `round` varies what is put into forms.
  void load(const Scene &scene, unsigned round);

  /// The value that a function of the scripts in Page/ returns.
  struct Result {
    JsonDocument reply;
    Json value() const { return reply.root()["result"]["result"]["value"]; }
  };
  Result run(llvm::StringRef function, const nlohmann::json &argument = {});

  /// Waits until the page has no request, task, timer or animation left.
  void settle();

  /// Why the tab is of no more use, or nothing.
  llvm::StringRef failure() const { return devTools.failure(); }
  const Incidents &incidents() const { return noted; }

private:
  JsonDocument call(llvm::StringRef method, nlohmann::json parameters = {});
  void onEvent(llvm::StringRef event, Json parameters);
  void onLoadEvent(llvm::StringRef event, Json parameters);
  void onWalletRequest(Json parameters);
  void onDialog();
  void onRequest(Json parameters);
  void serveFile(Json parameters);
  void respond(Json parameters, int status, llvm::StringRef type,
               llvm::StringRef body);
  void block(llvm::StringRef url);

  DevTools devTools;
  const Site &site;
  Wallet &wallet;
  std::chrono::seconds patience;
  std::string session, mainFrame, injectedScript;
  /// The frame, pages, scripts and styles that are being loaded.
  llvm::StringSet<> loading;
  unsigned loadsBegun = 0;
  unsigned dialogs = 0;
  bool isOpening = false;
  Incidents noted;
};

} // namespace vetsc::browser

#endif // VETSC_UI_EXTRACT_BROWSER_TAB_H
