//===- Browser.cpp - Finds widgets by using the running front end ---------===//

#include "ui-extract/Browser/Browser.h"

#include "ui-extract/Browser/Calls.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::browser;

constexpr uint64_t hardhatChainId = 31337;

/// A Truffle app looks up its contract under the wallet's network.
static uint64_t defaultChainId(ArrayRef<Artifact> artifacts) {
  JsonCache files;
  for (const Artifact &artifact : artifacts)
    for (const std::string &path : artifact.paths) {
      auto networks = files.read(path)["networks"].members();
      for (auto [network, record] : reverse(networks))
        if (uint64_t id = 0; record["address"] && to_integer(network, id, 10))
          return id;
    }
  return hardhatChainId;
}

static std::vector<Chain> startingStates(ArrayRef<Artifact> artifacts,
                                         ArrayRef<Lead> leads) {
  std::vector<Chain> states{Chain::deploy(artifacts)};
  for (const Lead &lead : leads)
    append_range(states, Chain::replay(artifacts, lead.contract, lead.witness));
  return states;
}

/// One widget for each control and each function that it was seen to call.
static extract::FrontEnd readWidgets(ArrayRef<Operation> operations,
                                     const Site &site,
                                     const Directory &directory,
                                     const Spec &spec) {
  extract::FrontEnd frontEnd;
  std::set<std::string> seen;
  for (const Operation &operation : operations) {
    std::string file = site.pageAt(operation.route), key = operation.identity;
    std::vector<extract::Call> calls;
    for (const Captured &sent : operation.transactions) {
      extract::Call call = describeCall(sent, operation, directory);
      call.place.file = file;
      key += "|" + call.contract + call.selector + call.fault;
      calls.push_back(std::move(call));
    }
    if (seen.insert(key).second)
      extract::merge(frontEnd,
                     extract::readRenderedPage(operation.html, file,
                                               {{"operated", calls}}, spec));
  }
  // A line of the rendered page is in no file.
  for (extract::Widget &widget : frontEnd.widgets)
    widget.place.line = 0;
  sort(frontEnd.widgets, [](const auto &a, const auto &b) {
    return std::tie(a.place, a.text, a.calls.back().selector) <
           std::tie(b.place, b.text, b.calls.back().selector);
  });
  return frontEnd;
}

/// Says what may have kept a widget from being seen.
static void addGaps(extract::FrontEnd &frontEnd, const extract::Place &page,
                    const Exploration &exploration, const Wallet &wallet) {
  std::set<std::pair<std::string, StringRef>> gaps;
  for (const std::string &label : exploration.unreached)
    gaps.emplace(label, "it stayed disabled, or did not appear again");
  for (const Captured &sent : exploration.unprompted)
    gaps.emplace(toHexText(BytesRef(sent.transaction.data).take_front(4)),
                 "the page sent this transaction without a click");
  for (const std::string &method : wallet.refused())
    gaps.emplace(method, "the wallet holds no key, or lacks this method");
  for (const auto &[what, reason] : gaps)
    frontEnd.gaps.push_back({page, what, reason.str()});
}

static std::vector<std::string> warningsOf(const Incidents &incidents) {
  std::vector<std::string> warnings;
  for (const std::string &url : incidents.blocked)
    warnings.push_back("blocked a request to " + url);
  if (!incidents.blocked.empty())
    warnings.back() += "; --allow-origin lets the page reach an origin";
  for (const std::string &url : incidents.missingScripts)
    warnings.push_back("the folder lacks the script " + url);
  if (!incidents.exception.empty())
    warnings.push_back("the page threw " + incidents.exception);
  return warnings;
}

Expected<Visit> browser::visit(StringRef frontEnd, ArrayRef<Artifact> artifacts,
                               ArrayRef<Lead> leads, const Spec &spec,
                               const Options &options) {
  Expected<Site> site = Site::open(frontEnd, options.allowedOrigins, artifacts);
  if (!site)
    return site.takeError();
  auto chromium = Chromium::launch(options.program, site->endpoints());
  if (!chromium)
    return chromium.takeError();

  std::vector<Chain> starts = startingStates(artifacts, leads);
  Directory directory(artifacts);
  Wallet wallet(directory,
                options.chainId ? *options.chainId : defaultChainId(artifacts));
  Scenes scenes(directory, artifacts, starts);
  Tab tab(**chromium, *site, wallet, std::chrono::seconds(options.patience));
  if (!tab.failure().empty())
    return createStringError(tab.failure());
  Exploration exploration = explore(tab, wallet, scenes);

  Visit visit{readWidgets(exploration.operations, *site, directory, spec),
              warningsOf(tab.incidents()), exploration.failure};
  addGaps(visit.frontEnd, {site->pageAt("/")}, exploration, wallet);
  for (size_t index : starts.front().unconstructed)
    visit.warnings.push_back(artifacts[index].name +
                             " could not be deployed, so the page saw it with "
                             "empty storage");
  if (visit.failure.empty() && visit.frontEnd.widgets.empty())
    visit.failure = exploration.controls
                        ? "no control of the page sent a transaction"
                        : "the page shows no controls; a front end that needs "
                          "a bundler must be built first";
  return visit;
}
