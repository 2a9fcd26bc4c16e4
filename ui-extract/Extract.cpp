//===- Extract.cpp - Reads the widgets of a front end ---------------------===//

#include "ui-extract/Extract.h"

#include "ui-extract/Widgets/Collector.h"

#include "llvm/ADT/StringExtras.h"

namespace vetsc::extract {

/// Reads as little as gives widgets: a project with no entry that we know still
/// has sources, and a deployed one has only bundles.
static FrontEnd read(Project &project, ArrayRef<Target> targets,
                     const Spec &spec) {
  std::optional<Collector> collector;
  for (Reach reach : {Reach::Entries, Reach::Sources, Reach::Bundles}) {
    if (reach == Reach::Bundles && collector->sawSource())
      break;
    collector.emplace(project, reach);
    collector->addFromSource(targets);
    if (!collector->empty())
      break;
  }
  return collector->finish(spec);
}

llvm::Expected<FrontEnd> readFrontEnd(StringRef path, ArrayRef<Target> targets,
                                      const Spec &spec,
                                      const FrontEnd *rendered) {
  if (isUrl(path) && rendered)
    return *rendered;
  if (isUrl(path))
    return llvm::createStringError("a front end at a URL needs --browser");
  auto project = Project::open(path);
  if (!project)
    return project.takeError();
  FrontEnd frontEnd = read(**project, targets, spec);
  if (rendered)
    merge(frontEnd, *rendered);
  return frontEnd;
}

FrontEnd readSource(StringRef text, StringRef file, ArrayRef<Target> targets,
                    const Spec &spec) {
  return read(*Project::ofText(file, text), targets, spec);
}

FrontEnd readRenderedPage(StringRef html, StringRef file,
                          ArrayRef<Operated> operated, const Spec &spec) {
  std::unique_ptr<Project> project = Project::ofText("page.html", html);
  Collector collector(*project, Reach::Entries);
  collector.addOperated(operated);
  FrontEnd page = collector.finish(spec);
  for (Widget &widget : page.widgets)
    widget.place.file = file;
  return page;
}

/// Whether `known`, whose text may have alternatives and unknown parts, can
/// show the text that was `seen`.
static bool looksLike(const Widget &known, const Widget &seen) {
  return llvm::any_of(
      llvm::split(known.text, textSeparator), [&](StringRef text) {
        return llvm::all_of(llvm::split(text, '?'), [&](StringRef part) {
          return StringRef(seen.text).contains_insensitive(part.trim());
        });
      });
}

/// Whether `known` is the widget that was `seen`, with all its calls.
static bool covers(const Widget &known, const Widget &seen) {
  auto isMade = [&](const Call &call) {
    return llvm::any_of(known.calls, [&](const Call &other) {
      return other.selector.empty()
                 ? !call.function.empty() && other.function == call.function
                 : other.selector == call.selector;
    });
  };
  return looksLike(known, seen) && llvm::all_of(seen.calls, isMade);
}

/// Whether `known` is the widget that was `seen`, but with only a guess at its
/// text or at its function.
static bool isGuessAt(const Widget &known, const Widget &seen) {
  if (!known.action && StringRef(known.text).contains('?') &&
      known.calls.size() == seen.calls.size())
    return covers(known, seen);
  return known.text == seen.text && seen.calls.back().checked &&
         llvm::all_of(known.calls,
                      [](const Call &call) { return call.selector.empty(); });
}

void merge(FrontEnd &into, FrontEnd from) {
  for (Widget &widget : from.widgets) {
    auto guess = llvm::find_if(into.widgets, [&](const Widget &known) {
      return isGuessAt(known, widget);
    });
    if (guess != into.widgets.end()) {
      widget.place = guess->place;
      *guess = std::move(widget);
    } else if (llvm::none_of(into.widgets, [&](const Widget &known) {
                 return covers(known, widget);
               })) {
      into.widgets.push_back(std::move(widget));
    }
  }
  for (std::string &topic : from.topics)
    if (!llvm::is_contained(into.topics, topic))
      into.topics.push_back(std::move(topic));
  llvm::append_range(into.gaps, from.gaps);
}

} // namespace vetsc::extract
