//===- Drafts.cpp - Widgets whose meaning is still to be read -------------===//

#include "ui-extract/Meaning/Drafts.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace llvm;

namespace vetsc::extract {

/// The one of a widget's alternative texts that is most like a call's name.
static StringRef textFor(const Interpreter &interpreter, StringRef text,
                         StringRef name) {
  StringRef best = text;
  int bestScore = 0;
  for (StringRef alternative : split(text, textSeparator)) {
    int score = interpreter.likeness(alternative, name);
    if (score >= bestScore)
      best = score > bestScore ? alternative : text;
    bestScore = std::max(score, bestScore);
  }
  return best;
}

/// "Deposit / Withdraw" splits by its texts, and a dialog's "Confirm" by what
/// it confirms. An approval stays with the call that it prepares.
static std::vector<Draft> splitByDeed(const Draft &draft,
                                      const Interpreter &interpreter) {
  const std::vector<Call> &calls = draft.widget.calls;
  if (calls.size() == 1)
    return {draft};
  std::map<std::pair<StringRef, std::string>, Draft> parts;
  for (auto [call, names] : zip_equal(calls, draft.names)) {
    StringRef text = textFor(interpreter, draft.widget.text, names[0]);
    std::string deed = interpreter.read(names[0]).promise().str();
    auto [entry, isNew] = parts.try_emplace(
        {text, interpreter.read(text).namesDeed ? "" : deed}, draft);
    Draft &part = entry->second;
    if (isNew) {
      part.widget.text = text;
      part.widget.calls.clear();
      part.names.clear();
    }
    part.widget.calls.push_back(call);
    part.names.push_back(names);
  }
  std::vector<Draft> split;
  append_range(split, make_second_range(parts));
  return split;
}

/// The names of the call that a widget's text is most likely about.
static ArrayRef<std::string> leadingNames(const Draft &draft,
                                          const Interpreter &interpreter) {
  auto score = [&](const std::vector<std::string> &names) {
    return 2 * interpreter.likeness(draft.widget.text, names[0]) +
           !interpreter.read(names[0]).promise().empty();
  };
  return *max_element(draft.names, [&](const auto &a, const auto &b) {
    return score(a) < score(b);
  });
}

/// Buttons may share a handler that picks its call by the state of the page. A
/// call that one of them names is not made by another that names its own.
static void shareOut(std::vector<Draft> &drafts,
                     const Interpreter &interpreter) {
  auto isNamed = [&](const Draft &draft, size_t i) {
    return draft.widget.action &&
           draft.widget.action == interpreter.read(draft.names[i][0]).promise();
  };
  std::set<std::pair<Place, std::string>> claimed;
  std::vector<SmallVector<bool>> named;
  for (const Draft &draft : drafts) {
    named.emplace_back();
    for (auto [i, call] : enumerate(draft.widget.calls))
      if (named.back().emplace_back(draft.widget.calls.size() > 1 &&
                                    isNamed(draft, i)))
        claimed.emplace(call.place, call.function);
  }
  for (auto [draft, own] : zip_equal(drafts, named))
    for (size_t i = is_contained(own, true) ? own.size() : 0; i-- > 0;)
      if (auto call = draft.widget.calls.begin() + i;
          !own[i] && claimed.contains({call->place, call->function}))
        draft.widget.calls.erase(call);
}

std::vector<Widget> interpretAll(ArrayRef<Draft> drafts,
                                 const Interpreter &interpreter) {
  std::vector<Draft> parts;
  for (const Draft &draft : drafts)
    append_range(parts, splitByDeed(draft, interpreter));
  for (Draft &part : parts) {
    interpreter.interpret(part.widget, leadingNames(part, interpreter));
    for (Call &call : part.widget.calls)
      for (Argument &argument : call.arguments)
        argument.meaning = interpreter.fieldMeaning(argument.field);
  }
  shareOut(parts, interpreter);
  std::vector<Widget> widgets;
  for (Draft &part : parts)
    widgets.push_back(std::move(part.widget));
  return widgets;
}

} // namespace vetsc::extract
