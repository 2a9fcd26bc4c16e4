//===- Catalogue.cpp - every rule that a report can name ------------------===//

#include "lib/Spec/Catalogue.h"

using namespace llvm;
using namespace vetsc;

std::vector<CatalogueEntry> vetsc::listRules(const Spec &spec) {
  std::vector<CatalogueEntry> entries;
  for (const Model &model : spec.models)
    for (const Rule &rule : model.rules)
      entries.push_back({model.name + "." + rule.name, rule.severity,
                         rule.holdsText, rule.appliesText, &model, &rule});
  entries.insert(
      entries.end(),
      {{"call.reentry", "high",
        "a payee that calls back in can break no rule that holds without that",
        "the action calls out with gas to spare"},
       {"ui.consistent", "medium",
        "the function that a widget calls performs the action that its text "
        "promises",
        "the widget's text names an action"},
       {"ui.wired", "medium",
        "the function that a widget calls exists, takes those arguments, and "
        "is payable if ether is sent",
        "a widget calls, or reads from, a known contract"},
       {"ui.time-unit", "medium",
        "a time that the front end passes is in the unit of the clock that the "
        "contract compares it with",
        "an argument becomes a deadline or a start"}});
  return entries;
}
