//===- Tab.cpp - An untrusted page, with the wallet injected --------------===//

#include "ui-extract/Browser/Tab.h"

#include "ui-extract/Browser/Records.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::browser;
using namespace std::chrono_literals;
using Value = nlohmann::json;

constexpr unsigned maxDialogsInARow = 20;
constexpr unsigned maxLoadsInARow = 30;
constexpr size_t maxListed = 100;
constexpr uint64_t maxServedSize = uint64_t(64) << 20;

constexpr std::pair<StringRef, StringRef> pageScripts[] = {
#include "ui-extract/Browser/PageScripts.inc"
};

Tab::Tab(Chromium &chromium, const Site &site, Wallet &wallet,
         std::chrono::seconds patience)
    : devTools(chromium, std::bind_front(&Tab::onEvent, this)), site(site),
      wallet(wallet), patience(60s) {
  // At the level of the browser, these bind workers, frames and pop-ups too.
  call("Fetch.enable");
  call("Browser.setDownloadBehavior", {{"behavior", "deny"}});
  mainFrame = call("Target.createTarget", {{"url", "about:blank"}})
                  .root()["result"]["targetId"]
                  .string();
  session = call("Target.attachToTarget",
                 {{"targetId", mainFrame}, {"flatten", true}})
                .root()["result"]["sessionId"]
                .string();
  for (StringRef domain : {"Inspector", "Page", "Runtime", "Network"})
    call(domain.str() + ".enable");
  call("Runtime.addBinding", {{"name", "vetscRequest"}});
  this->patience = patience;
}

/// A command that the page has no say in, and that must succeed.
JsonDocument Tab::call(StringRef method, Value parameters) {
  std::optional<JsonDocument> reply =
      devTools.await(devTools.post(method, std::move(parameters), session),
                     Clock::now() + patience);
  if (!reply) {
    devTools.fail(session.empty() ? Twine("Chromium did not start")
                                  : "the page hung: it did not respond for " +
                                        Twine(patience.count()) + " s");
    return {};
  }
  // Navigating away cancels an evaluation.
  if (Json error = reply->root()["error"];
      error && method != "Runtime.evaluate")
    devTools.fail("Chromium refused " + method + ": " +
                  error["message"].string());
  return std::move(*reply);
}

static std::string injection(const Value &settings) {
  std::string source =
      "if (window === top) { const vetsc = " + toText(settings) +
      "; Object.defineProperty(window, '__vetsc', "
      "{ value: vetsc });";
  for (auto [name, script] : pageScripts)
    source += "(() => {" + script.str() + "})();";
  return source + "}";
}

void Tab::load(const Scene &scene, unsigned round) {
  const std::vector<Address> &users = scene.chain.users;
  Value settings{
      {"round", round},
      {"startTime", scene.chain.block.timestamp.limitedTo(1e11) * 1000},
      {"chainId", wallet.currentChainId().toHex()},
      {"account", addressText(scene.viewer)},
      {"otherAccount", addressText(users[users[1] == scene.viewer ? 2 : 1])}};
  if (!injectedScript.empty()) {
    run("forget");
    call("Page.removeScriptToEvaluateOnNewDocument",
         {{"identifier", injectedScript}});
  }
  injectedScript = call("Page.addScriptToEvaluateOnNewDocument",
                        {{"source", injection(settings)}})
                       .root()["result"]["identifier"]
                       .string();
  wallet.connect(scene.chain, scene.viewer);
  SaveAndRestore opening(isOpening, true);
  // Going to a URL that has a fragment would not load it again.
  if (site.startUrl().contains('#'))
    call("Page.navigate", {{"url", "about:blank"}});
  JsonDocument reply = call("Page.navigate", {{"url", site.startUrl().str()}});
  if (Json error = reply.root()["result"]["errorText"]; !error.string().empty())
    devTools.fail("the page did not load (" + error.string() + ")");
  settle();
}

Tab::Result Tab::run(StringRef function, const Value &argument) {
  return {call("Runtime.evaluate",
               {{"expression",
                 "__vetsc." + function.str() + "(" + toText(argument) + ")"},
                {"awaitPromise", true},
                {"returnByValue", true}})};
}

void Tab::settle() {
  dialogs = 0;
  for (unsigned i = 0; i < maxLoadsInARow && failure().empty(); ++i) {
    // What is still loading after this long is not waited for again.
    devTools.listen([&] { return loading.empty(); }, Clock::now() + patience);
    loading.clear();
    unsigned before = loadsBegun;
    // A page that is always busy answers in time, unlike one that has hung.
    run("settle", patience / 2ms);
    if (loadsBegun == before)
      return;
  }
  devTools.fail("the page never stops loading");
}

void Tab::onEvent(StringRef event, Json parameters) {
  if (event == "Runtime.bindingCalled")
    onWalletRequest(parameters);
  else if (event == "Fetch.requestPaused")
    onRequest(parameters);
  else if (event == "Page.javascriptDialogOpening")
    onDialog();
  else if (event == "Inspector.targetCrashed")
    devTools.fail("the page crashed its tab");
  else if (event == "Network.webSocketCreated" ||
           event == "Network.webTransportCreated")
    block(parameters["url"].string());
  else if (event == "Runtime.exceptionThrown" && isOpening &&
           noted.exception.empty())
    noted.exception = parameters["exceptionDetails"]["exception"]["description"]
                          .string()
                          .split('\n')
                          .first.take_front(200);
  else
    onLoadEvent(event, parameters);
}

/// The page's clock tracks its own fetches; these are the loads it cannot see.
void Tab::onLoadEvent(StringRef event, Json parameters) {
  bool isMain = parameters["frameId"].string() == mainFrame;
  StringRef request = parameters["requestId"].string();
  if (isMain && event == "Page.frameRequestedNavigation") {
    ++loadsBegun;
  } else if (isMain && event == "Page.frameStartedLoading") {
    ++loadsBegun;
    loading = {mainFrame};
  } else if (isMain && event == "Page.frameStoppedLoading") {
    loading.erase(mainFrame);
  } else if (event == "Network.requestWillBeSent" && isMain &&
             !parameters["loaderId"].string().empty() &&
             is_contained({"Script", "Stylesheet"},
                          parameters["type"].string())) {
    ++loadsBegun;
    loading.insert(request);
  } else if (event == "Network.loadingFinished" ||
             event == "Network.loadingFailed") {
    loading.erase(request);
  }
}

void Tab::onWalletRequest(Json parameters) {
  JsonDocument request =
      JsonDocument::parseIfValid(parameters["payload"].string());
  std::string reply = toText(wallet.answer(request.root()));
  devTools.post(
      "Runtime.evaluate",
      {{"expression", "__vetsc.answer(" + reply + ")"},
       {"contextId", parameters["executionContextId"].integer().value_or(0)}},
      session);
}

void Tab::onDialog() {
  if (++dialogs > maxDialogsInARow)
    devTools.fail("the page opens dialogs without end");
  devTools.post("Page.handleJavaScriptDialog",
                {{"accept", true}, {"promptText", "1"}}, session);
}

static void note(std::set<std::string> &list, StringRef url) {
  if (list.size() < maxListed)
    list.insert(withoutQuery(url).take_front(200).str());
}

void Tab::block(StringRef url) {
  if (!site.mayReach(url))
    note(noted.blocked, url);
}

void Tab::respond(Json parameters, int status, StringRef type, StringRef body) {
  auto header = [](StringRef name, StringRef value) {
    return Value{{"name", name.str()}, {"value", value.str()}};
  };
  Value headers = Value::array({header("Content-Type", type)});
  // Each scene loads the scripts again, and the cache keeps them compiled.
  if (site.serves(parameters["request"]["url"].string()))
    headers.push_back(header("Cache-Control", "max-age=3600"));
  else
    for (StringRef name :
         {"Access-Control-Allow-Origin", "Access-Control-Allow-Headers"})
      headers.push_back(header(name, "*"));
  devTools.post("Fetch.fulfillRequest",
                {{"requestId", parameters["requestId"].string().str()},
                 {"responseCode", status},
                 {"responseHeaders", headers},
                 {"body", encodeBase64(body)}});
}

void Tab::serveFile(Json parameters) {
  StringRef url = parameters["request"]["url"].string();
  StringRef type = parameters["resourceType"].string();
  uint64_t size = 0;
  if (std::optional<std::string> path = site.fileFor(url, type == "Document");
      path && !sys::fs::file_size(*path, size) && size <= maxServedSize)
    if (auto file = MemoryBuffer::getFile(*path))
      return respond(parameters, 200, mediaTypeOf(*path), (*file)->getBuffer());
  if (type == "Script")
    note(noted.missingScripts, url);
  respond(parameters, 404, "text/plain", "not found");
}

void Tab::onRequest(Json parameters) {
  Json request = parameters["request"];
  StringRef url = request["url"].string();
  // Whichever node the page asks, it sees the wallet's chain.
  JsonDocument body = JsonDocument::parseIfValid(request["postData"].string());
  if (Wallet::understands(body.root()))
    return respond(parameters, 200, "application/json",
                   toText(wallet.answer(body.root())));
  if (site.serves(url))
    return serveFile(parameters);
  Value decision{{"requestId", parameters["requestId"].string().str()}};
  if (site.mayReach(url))
    return void(devTools.post("Fetch.continueRequest", decision));
  // The request that this one asks leave for may be for a node.
  if (request["method"].string() == "OPTIONS")
    return respond(parameters, 204, "text/plain", "");
  block(url);
  // Unlike other errors, this leaves the page in place of an error page.
  decision["errorReason"] = "Aborted";
  devTools.post("Fetch.failRequest", decision);
}
