//===- Prompts.cpp - The ways of asking a language model ------------------===//

#include "lib/Eval/Prompts.h"

#include "lib/Input/Json.h"
#include "lib/Input/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

std::string eval::fillIn(StringRef text, const StringMap<std::string> &fields) {
  std::string result;
  for (size_t open; (open = text.find('{')) != StringRef::npos;) {
    result += text.take_front(open);
    auto [name, rest] = text.drop_front(open + 1).split('}');
    auto field = fields.find(name);
    result += field == fields.end() ? "{" : field->second;
    text = field == fields.end() ? text.drop_front(open + 1) : rest;
  }
  return result + text.str();
}

static StringMap<std::string> fieldsOf(const Suite &suite, const Pair &pair,
                                       StringRef code) {
  return {{"language", suite.language},
          {"fault", pair.rule.fault},
          {"definition", pair.rule.definition},
          {"code", code.rtrim().str()}};
}

/// The first other pair among those whose rule's id starts most like this one.
static const Pair *pickExample(const Suite &suite, const Pair &pair) {
  auto likeness = [&](const Pair &other) {
    const std::string &id = pair.rule.id;
    return std::ranges::mismatch(id, other.rule.id).in1 - id.begin();
  };
  const Pair *best = nullptr;
  for (const Pair &other : suite.pairs)
    if (other.faulty.source != pair.faulty.source &&
        other.patched.source != pair.patched.source &&
        (!best || likeness(other) > likeness(*best)))
      best = &other;
  return best;
}

Conversation Prompt::render(const Suite &suite, const Pair &pair,
                            StringRef code) const {
  StringMap<std::string> fields = fieldsOf(suite, pair, code);
  Conversation conversation;
  if (!system.empty())
    conversation.opening.push_back({"system", fillIn(system, fields)});
  for (StringRef turn : turns)
    conversation.turns.push_back(fillIn(turn, fields));

  const Pair *shown = example.empty() ? nullptr : pickExample(suite, pair);
  if (!shown)
    return conversation;
  for (const Case *own : {&shown->faulty, &shown->patched}) {
    std::vector<StringRef> lines = shown->linesOnlyIn(*own);
    fields = fieldsOf(suite, *shown, own->source);
    fields["reason"] = own->reason;
    fields["verdict"] = own->isFaulty ? "yes" : "no";
    fields["lines"] = lines.empty() ? "a statement that is missing"
                                    : "`" + join(lines, "`, `") + "`";
    conversation.opening.push_back({"user", fillIn(turns.front(), fields)});
    conversation.opening.push_back({"assistant", fillIn(example, fields)});
  }
  return conversation;
}

Expected<PromptSet> PromptSet::load(StringRef path) {
  Expected<JsonDocument> document = readJson(path);
  if (!document)
    return document.takeError();
  // A part may use those before it.
  StringMap<std::string> parts;
  for (auto [name, text] : document->root()["parts"].members())
    parts[name] = fillIn(text.string(), parts);

  PromptSet set{{}, fillIn(document->root()["judge"].string(), parts)};
  for (auto [name, json] : document->root()["prompts"].members()) {
    Prompt prompt{name.str(), fillIn(json["system"].string(), parts)};
    prompt.example = fillIn(json["example"].string(), parts);
    for (Json turn : json["turns"].elements())
      prompt.turns.push_back(fillIn(turn.string(), parts));
    if (!StringRef(join(prompt.turns, "")).contains("{code}"))
      return fileError(path, "no turn of prompt " + name + " shows {code}");
    set.prompts.push_back(std::move(prompt));
  }
  if (set.prompts.empty() || set.judge.empty())
    return fileError(path, "it must have \"prompts\" and \"judge\"");
  return set;
}
