//===- Explorer.cpp - Operates every control of a running page ------------===//

#include "ui-extract/Browser/Explorer.h"

#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::browser;
using namespace std::chrono_literals;

/// The search ends after this many scenes in a row that show no new control.
constexpr unsigned maxIdleScenes = 6;
constexpr unsigned maxScenes = 40;
constexpr unsigned maxOperations = 3000;
constexpr unsigned maxFillings = 20;
/// How many controls lead to the one that is hardest to reach.
constexpr unsigned maxDepth = 10;
constexpr auto maxDuration = 5min;

namespace {
struct Control {
  std::string key, label;
  bool wasOperated = false;
  /// It has sent a transaction that succeeded, and has no more to tell.
  bool isDone = false;
  /// How often in a row operating it changed nothing.
  unsigned timesInert = 0;
};

/// A control in the current scene.
struct Sighting {
  /// What was operated to make it appear; null if it was there from the start.
  Control *opener = nullptr;
  unsigned depth = 0;
  bool wasTried = false;
  /// What was on show after it was operated, if it sent nothing.
  std::vector<Control *> leadsTo;
};

class Explorer {
public:
  Explorer(Tab &tab, Wallet &wallet, Scenes &scenes)
      : tab(tab), wallet(wallet), scenes(scenes) {}

  Exploration run();

private:
  void exploreScene();
  Control *pickControl();
  bool reach(Control &control);
  void load();
  void operate(Control &control);
  void look(Control *opener);
  bool record(Json description);
  bool mayGoOn();

  Tab &tab;
  Wallet &wallet;
  Scenes &scenes;
  Exploration found;
  std::map<std::string, Control> controls;
  unsigned round = 0, operations = 0;
  Clock::time_point deadline = Clock::now() + maxDuration;

  std::optional<Scene> scene;
  MapVector<Control *, Sighting> sightings;
  std::vector<Control *> onShow;
  /// Sums up what is rendered.
  std::string view;
};
} // namespace

bool Explorer::mayGoOn() {
  if (!tab.failure().empty())
    found.failure = tab.failure();
  else if (operations > maxOperations)
    found.failure = "the page has more controls than 3,000 clicks cover";
  else if (Clock::now() > deadline)
    found.failure = "the page takes more than 5 minutes to explore";
  return found.failure.empty();
}

/// Ties the transactions since the last call to the control described. Says
/// whether there were any, and all succeeded.
bool Explorer::record(Json description) {
  std::vector<Captured> captured = wallet.takeCaptured();
  if (captured.empty())
    return false;
  Operation operation{description["identity"].string().str(),
                      description["label"].string().str(),
                      description["route"].string().str(),
                      description["html"].string().str()};
  for (Json entry : description["entries"].elements())
    operation.entries.push_back(
        {entry["label"].string().str(), entry["value"].string().str()});
  operation.now = scene->chain.block.timestamp;
  operation.transactions = captured;
  for (const Captured &sent : captured)
    scenes.addMove(sent.transaction);
  if (operation.identity.empty())
    append_range(found.unprompted, operation.transactions);
  else
    found.operations.push_back(std::move(operation));
  return all_of(captured, [](const Captured &sent) { return sent.succeeded; });
}

/// Fills the forms, which enables their buttons, and lists the controls.
void Explorer::look(Control *opener) {
  for (unsigned i = 0; i < maxFillings; ++i) {
    Tab::Result filled = tab.run("fill");
    if (!filled.value())
      break;
    tab.settle();
    record(filled.value());
  }
  unsigned depth = opener ? sightings[opener].depth + 1 : 0;
  Tab::Result list = tab.run("list");
  onShow.clear();
  for (Json listed : list.value()["controls"].elements()) {
    std::string key = listed["key"].string().str();
    Control &control =
        controls.try_emplace(key, key, listed["label"].string().str())
            .first->second;
    if (listed["disabled"].isTrue() || depth > maxDepth)
      continue;
    onShow.push_back(&control);
    sightings.try_emplace(&control, Sighting{opener, depth});
  }
  view = list.value()["view"].string();
}

void Explorer::load() {
  tab.load(*scene, round);
  record({});
  look(nullptr);
}

void Explorer::operate(Control &control) {
  ++operations;
  Tab::Result description = tab.run("operate", control.key);
  tab.settle();
  control.wasOperated = true;
  size_t before = found.operations.size();
  control.isDone |= record(description.value());
  std::string viewBefore = view;
  look(&control);
  bool hasSent = found.operations.size() > before;
  control.timesInert =
      !hasSent && view == viewBefore ? control.timesInert + 1 : 0;
  if (!hasSent)
    sightings[&control].leadsTo = onShow;
}

/// Brings a control back on show, by way of those that led to it.
bool Explorer::reach(Control &control) {
  for (unsigned i = 0; i < 3 && !is_contained(onShow, &control); ++i) {
    auto shortcut = find_if(onShow, [&](Control *other) {
      return is_contained(sightings[other].leadsTo, &control);
    });
    if (shortcut == onShow.end())
      break;
    operate(**shortcut);
  }
  if (Control *opener = sightings[&control].opener;
      opener && !is_contained(onShow, &control) && reach(*opener))
    operate(*opener);
  return is_contained(onShow, &control);
}

/// Depth first: what a dialog shows is tried before what lies behind it.
Control *Explorer::pickControl() {
  Control *best = nullptr;
  std::pair<bool, unsigned> bestRank;
  for (auto &[control, sighting] : sightings) {
    if (sighting.wasTried || control->isDone || control->timesInert >= 3)
      continue;
    std::pair rank(is_contained(onShow, control), sighting.depth);
    if (!best || rank > bestRank)
      std::tie(best, bestRank) = std::pair(control, rank);
  }
  return best;
}

void Explorer::exploreScene() {
  sightings.clear();
  load();
  while (mayGoOn()) {
    Control *control = pickControl();
    if (!control)
      return;
    sightings[control].wasTried = true;
    bool isOnShow = reach(*control);
    if (!isOnShow) {
      load();
      isOnShow = reach(*control);
    }
    if (isOnShow)
      operate(*control);
  }
}

Exploration Explorer::run() {
  auto progress = [&] {
    return count_if(controls,
                    [](const auto &entry) { return entry.second.wasOperated; });
  };
  for (unsigned idle = 0;
       idle < maxIdleScenes && round < maxScenes && mayGoOn(); ++round) {
    // Forms are filled in three ways, even where the state is always the same.
    if (std::optional<Scene> next = scenes.next(wallet.reads()))
      scene = next;
    else if (round >= 3)
      break;
    auto before = progress();
    exploreScene();
    idle = progress() > before ? 0 : idle + 1;
  }
  found.controls = controls.size();
  for (const auto &[key, control] : controls)
    if (!control.wasOperated)
      found.unreached.push_back(control.label);
  return std::move(found);
}

Exploration browser::explore(Tab &tab, Wallet &wallet, Scenes &scenes) {
  return Explorer(tab, wallet, scenes).run();
}
