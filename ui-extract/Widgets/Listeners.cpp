//===- Listeners.cpp - Finds the handlers that scripts attach -------------===//

#include "ui-extract/Widgets/Controls.h"

#include "ui-extract/Widgets/Forms.h"
#include "ui-extract/Widgets/Uses.h"

#include "llvm/ADT/StringExtras.h"

namespace vetsc::extract {

namespace {
/// A part of a delegated handler, and the elements that it is for.
struct Branch {
  std::string selector;
  /// Null if the test guards the whole handler.
  const Node *body;
};
} // namespace

/// The selector that `subject == value` tests the event's target for.
static std::string selectorFor(const Node *subject, const Node *value) {
  if (!value->is(Kind::String))
    return {};
  if (subject->lastName() == "id" || subject->lastName() == "className")
    return ((subject->text == "id" ? "#" : ".") + value->text).str();
  return ("[=" + value->text + "]").str();
}

static std::string selectorTestedBy(const Node *node) {
  if (node->is(Kind::Case))
    return selectorFor(node->parent->kids[0], node->kids[0]);
  if (node->is(Kind::Binary) && node->text.starts_with("=="))
    return selectorFor(node->kids[0], node->kids[1]);
  if (!node->is(Kind::Call) || !node->kid(1) ||
      !node->kids[1]->is(Kind::String))
    return {};
  StringRef name = node->calleeName(), text = node->kids[1]->text;
  if (name == "contains" || name == "hasClass")
    return ("." + text).str();
  return llvm::is_contained({"matches", "closest", "is"}, name) ? text.str()
                                                                : "";
}

/// What runs only if `test` holds.
static const Node *guardedBy(const Node *test) {
  if (test->is(Kind::Case))
    return test;
  while (test->parent->is(Kind::Binary))
    test = test->parent;
  return test->parent->is(Kind::Choice) && test->position() == 0
             ? test->parent->kids[1]
             : nullptr;
}

/// A listener on a container tests the event's target to tell what was pressed.
bool ControlFinder::addDelegated(Term handler, StringRef event) {
  std::vector<Branch> branches;
  for (const Value &function : evaluator.eval(handler))
    if (function.is(Sort::Function))
      function.node->walk([&](const Node *node) {
        if (std::string selector = selectorTestedBy(node);
            !selector.empty() && !dom.select(selector, node->file).empty())
          branches.push_back({selector, guardedBy(node)});
        return true;
      });
  bool hasArms = llvm::any_of(branches, [](const Branch &b) { return b.body; });
  for (const Branch &branch : branches) {
    if (hasArms && !branch.body)
      continue;
    Nodes others;
    for (const Branch &other : branches)
      if (other.body && !other.body->contains(branch.body))
        others.push_back(other.body);
    Followed followed = follower.follow(handler, true, others);
    for (const Node *element : dom.select(branch.selector, handler.node->file))
      add({element}, event, handler.node, followed);
  }
  return !branches.empty();
}

void ControlFinder::addListener(const Node *target, StringRef event,
                                const Node *selector, const Node *handler) {
  if (!target || !isDeliberate(event))
    return;
  for (const Frame *env : usesOf(evaluator, handler)) {
    Nodes elements = selector ? Nodes() : dom.elementsOf({target, env});
    for (const Value &text : evaluator.eval(selector, env))
      if (text.isString())
        elements.append(dom.select(text.text, handler->file));
    // A bundle's libraries listen to much that is no widget.
    if (elements.empty() && handler->file->isBundle)
      continue;
    bool isContainer = llvm::none_of(elements, [](const Node *element) {
      return !element->is(Kind::Element) || isButton(element) ||
             isTag(element, {"form"}) || element->text == "a";
    });
    if (isContainer && addDelegated({handler, env}, event))
      continue;
    Followed followed = follower.follow({handler, env}, true);
    for (const Node *element : elements)
      add({element, env}, event, handler, followed);
    if (elements.empty() && !event.starts_with("key") &&
        llvm::any_of(followed.calls, [](const CallSite &call) {
          return !call.guessed && call.mode != Mode::Read;
        }))
      controls.push_back({{},
                          handler,
                          {{},
                           {{selector ? selector : target,
                             "no element in the source matches it"}}}});
  }
}

void ControlFinder::addListeners() {
  const Program &program = evaluator.program;
  auto targetOf = [](const Node *call) {
    return call->kids[0]->is(Kind::Member) ? call->kids[0]->kids[0] : nullptr;
  };
  for (StringRef name :
       {"addEventListener", "on", "one", "bind", "live", "delegate"})
    for (const Node *call : program.callsOf(name)) {
      if (call->kids.size() < 3)
        continue;
      const Node *events = call->kids[1], *selector = nullptr,
                 *handler = call->kids[2];
      if (name != "addEventListener" && call->kid(3))
        std::tie(selector, handler) = std::pair(handler, call->kids.back());
      if (name == "delegate" && selector)
        std::swap(events, selector);
      for (const Value &list : evaluator.eval(events, nullptr))
        for (StringRef event :
             llvm::split(list.isString() ? list.text : "", ' '))
          addListener(targetOf(call), event.split('.').first, selector,
                      handler);
    }
  for (StringRef event : {"click", "submit", "change", "dblclick"}) {
    for (const Node *call : program.callsOf(event))
      if (call->kid(1) &&
          evaluator.eval(targetOf(call), nullptr).has(Sort::Query))
        addListener(targetOf(call), event, nullptr, call->kids.back());
    for (const Store &store : program.storesTo(("on" + event).str()))
      addListener(store.object, event, nullptr, store.value);
  }
}

} // namespace vetsc::extract
