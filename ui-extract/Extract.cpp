//===- Extract.cpp - Reads the widgets of a front end

#include "ui-extract/Extract.h"

#include "ui-extract/Widgets/Collector.h"

namespace vetsc::extract {

/// Reads as little as gives widgets: a project with no entry that we know still
/// has sources, and a deployed one has only bundles.
static FrontEnd read(Project &project, ArrayRef<Target> targets, const Spec &spec) {
  std::optional<Collector> collector;
  for (Reach reach : {Reach::Entries, Reach::Sources, Reach::Bundles}) {
    if (reach == Reach::Bundles && project.hasSourceScripts())
      break;
    collector.emplace(project, reach);
    collector->addFromSource(targets);
    if (!collector->empty())
      break;
  }
  return collector->finish(spec);
}

llvm::Expected<FrontEnd> readFrontEnd(StringRef path, ArrayRef<Target> targets,
                                      const Spec &spec) {
  auto project = Project::open(path);
  if (!project)
    return project.takeError();
  return read(**project, targets, spec);
}

FrontEnd readSource(StringRef text, StringRef file, ArrayRef<Target> targets,
                    const Spec &spec) {
  return read(*Project::ofText(file, text), targets, spec);
}

FrontEnd readRenderedPage(StringRef html, StringRef file, ArrayRef<Operated> operated,
                          const Spec &spec) {
  std::unique_ptr<Project> project = Project::ofText("page.html", html);
  Collector collector(*project, Reach::Entries);
  collector.addOperated(operated);
  FrontEnd page = collector.finish(spec);
  for (Widget &widget : page.widgets)
    widget.place.file = file;
  return page;
}

/// Whether `known`, whose text may have alternatives and unknown parts, is the
/// widget that was `seen`.
static bool covers(const Widget &known, const Widget &seen) {
  auto showsSo = [&](StringRef text) {
    return llvm::all_of(llvm::split(text, '?'), [&](StringRef part) {
      return StringRef(seen.text).contains_insensitive(part.trim());
    });
  };
  auto isMade = [&](const Call &call) {
    return llvm::any_of(known.calls, [&](const Call &other) {
      return other.selector.empty() ? other.function == call.function
                                    : other.selector == call.selector;
    });
  };
  return llvm::any_of(llvm::split(known.text, textSeparator), showsSo) &&
         llvm::all_of(seen.calls, isMade);
}

void merge(FrontEnd &into, FrontEnd from) {
  for (Widget &widget : from.widgets)
    if (llvm::none_of(into.widgets, [&](const Widget &known) { return covers(known, widget); }))
      into.widgets.push_back(std::move(widget));
  for (std::string &topic : from.topics)
    if (!llvm::is_contained(into.topics, topic))
      into.topics.push_back(std::move(topic));
  llvm::append_range(into.gaps, from.gaps);
}

} // namespace vetsc::extract
