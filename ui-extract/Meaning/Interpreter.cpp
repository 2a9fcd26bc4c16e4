//===- Interpreter.cpp - Reads what a widget's text promises --------------===//

#include "ui-extract/Meaning/Interpreter.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace llvm;

namespace vetsc::extract {

/// What a reading gains for each phrase that it explains, for being of the
/// pages' first topic or of one close behind, and for the code's agreeing.
static constexpr int perPhrase = 200, firstTopic = 300, closeTopic = 100,
                     agreement = 250;
/// Where a text may as well name a deed of no model, it promises nothing.
static constexpr int caution = 50;

/// A word or two in passing make no topic.
static constexpr unsigned leastSigns = 3;

static bool meets(const Mention &a, const Mention &b) {
  return any_of(a, [&](Notion notion) { return is_contained(b, notion); });
}

StringRef Reading::promise() const {
  return actions.empty() || !actions[0].fits ? StringRef() : actions[0].name;
}

bool Reading::allows(StringRef action) const {
  return any_of(actions, [&](const Action &a) { return a.name == action; });
}

static void rank(Reading &reading) {
  sort(reading.actions, [](const auto &a, const auto &b) {
    return std::tie(a.fits, a.score, b.name) >
           std::tie(b.fits, b.score, a.name);
  });
}

Interpreter::Interpreter(const Spec &spec)
    : lexicon(spec), verbs(lexicon.group("verb")),
      minor(lexicon.group("minor")), joiners(lexicon.group("joiner")),
      negations(lexicon.group("negation")) {
  for (const Pattern &pattern : lexicon.patterns) {
    Topic &topic = topicOf[pattern.model];
    if (pattern.subject == "topic")
      append_range(pattern.isWeak ? topic.company : topic.signs,
                   pattern.notions);
  }
}

void Interpreter::observe(StringRef text, unsigned weight) {
  for (const Mention &mention : lexicon.mentions(text))
    for (Topic &topic : make_second_range(topicOf)) {
      bool shows = meets(mention, topic.signs);
      topic.shown += shows * weight;
      topic.score += weight * (shows ? 5 : meets(mention, topic.company));
    }
}

std::vector<std::string> Interpreter::topics() const {
  std::vector<std::string> models;
  for (const auto &[model, topic] : topicOf)
    if (topic.shown >= leastSigns)
      models.push_back(model.str());
  sort(models, [&](StringRef a, StringRef b) {
    return std::pair(topicOf.at(a).score, b) >
           std::pair(topicOf.at(b).score, a);
  });
  return models;
}

int Interpreter::topicBonus(StringRef model) const {
  auto weigh = [](const auto &entry) {
    return entry.second.shown >= leastSigns ? entry.second.score : 0;
  };
  unsigned own = weigh(*topicOf.find(model));
  unsigned best = *max_element(map_range(topicOf, weigh));
  return own == 0 || own * 2 < best ? 0 : own == best ? firstTopic : closeTopic;
}

std::optional<Reading::Action>
Interpreter::match(const Pattern &pattern, ArrayRef<Mention> clause) const {
  SmallBitVector explained(clause.size());
  for (Notion notion : pattern.notions) {
    size_t i = 0;
    while (i < clause.size() &&
           (explained[i] || !is_contained(clause[i], notion)))
      ++i;
    if (i == clause.size())
      return std::nullopt;
    explained.set(i);
  }
  const Topic &topic = topicOf.at(pattern.model);
  int bonus = topicBonus(pattern.model);
  int score = perPhrase * pattern.notions.size() - pattern.rank;
  bool namesTopic = false, sawVerb = false, hasStrayNoun = false;
  for (auto [i, mention] : enumerate(clause)) {
    bool isVerb = meets(mention, verbs);
    // The first verb is the head: "Start voting" is no vote.
    if (!explained[i] && ((isVerb && !sawVerb) || meets(mention, negations)))
      return std::nullopt;
    sawVerb |= isVerb;
    if (meets(mention, topic.signs)) {
      namesTopic |= !explained[i];
      score += explained[i] ? 0 : perPhrase;
    } else if (!explained[i]) {
      hasStrayNoun |=
          !isVerb && !meets(mention, minor) && !meets(mention, topic.company);
    }
  }
  if (pattern.needsAgreement && !bonus && !namesTopic)
    return std::nullopt;
  bool fits = !pattern.isWeak || ((bonus || namesTopic) && !hasStrayNoun &&
                                  !pattern.needsAgreement);
  if (pattern.subject == "none")
    return Reading::Action{
        "",
        score + caution +
            (pattern.model == Spec::commonName ? firstTopic : bonus),
        fits};
  return Reading::Action{(pattern.model + "." + pattern.subject).str(),
                         score + bonus, fits, pattern.isWeak && !namesTopic};
}

void Interpreter::readClause(ArrayRef<Mention> clause, Reading &reading) const {
  reading.namesDeed |= any_of(clause, [&](const Mention &mention) {
    return meets(mention, verbs) || meets(mention, negations);
  });
  for (const Pattern &pattern : lexicon.patterns) {
    if (pattern.subject == "topic" ||
        (pattern.model == Spec::commonName && pattern.subject != "none"))
      continue;
    if (std::optional<Reading::Action> action = match(pattern, clause)) {
      reading.namesDeed |= action->fits;
      reading.actions.push_back(std::move(*action));
    }
  }
}

Reading Interpreter::read(StringRef text, StringRef name) const {
  std::vector<Mention> mentions = lexicon.mentions(text), objects;
  for (Mention &mention : lexicon.mentions(name))
    if (!meets(mention, verbs) && !meets(mention, joiners) &&
        !meets(mention, negations))
      objects.push_back(std::move(mention));

  Reading reading;
  for (ArrayRef<Mention> rest = mentions; !rest.empty();) {
    std::vector<Mention> clause = rest.take_until(
        [&](const Mention &mention) { return meets(mention, joiners); });
    rest = rest.drop_front(std::min(clause.size() + 1, rest.size()));
    if (clause.size() == 1 && meets(clause[0], verbs))
      append_range(clause, objects);
    Reading part;
    readClause(clause, part);
    rank(part);
    reading.namesDeed |= part.namesDeed;
    reading.hasVerb |= !clause.empty() && meets(clause[0], verbs);
    // "Approve token and deposit" promises the deposit all the same.
    if (part.actions.empty() || part.actions[0].name.empty())
      for (Reading::Action &action : part.actions)
        action.fits = false;
    append_range(reading.actions, part.actions);
  }
  rank(reading);
  return reading;
}

int Interpreter::likeness(StringRef text, StringRef name) const {
  std::vector<Mention> named = lexicon.mentions(name);
  int score = 0;
  for (const Mention &mention : lexicon.mentions(text))
    score += any_of(named,
                    [&](const Mention &other) { return meets(mention, other); })
                 ? 2
                 : -1;
  return score;
}

/// "Confirm", "0.1 ETH" and an icon leave it to their surroundings.
bool Interpreter::onlyConfirms(StringRef text) const {
  return all_of(lexicon.mentions(text, /*withUnknown=*/true),
                [&](const Mention &mention) {
                  return (meets(mention, minor) && !meets(mention, verbs)) ||
                         meets(mention, joiners);
                });
}

Reading Interpreter::readNames(ArrayRef<std::string> names) const {
  for (StringRef name : names)
    if (Reading reading = read(name); reading.namesDeed)
      return reading;
  return {};
}

/// The meaning of a text that names no deed, such as "Confirm" or "0.1 ETH".
Reading Interpreter::infer(const Widget &widget, const Reading &named) const {
  if (named.namesDeed && named.promise().empty())
    return {};
  // A text that is not understood may promise anything, or nothing.
  bool defers = onlyConfirms(widget.text);
  Reading nearest;
  for (StringRef line :
       defers ? ArrayRef(widget.context) : ArrayRef<std::string>()) {
    Reading reading = read(line);
    if (!named.promise().empty() && reading.allows(named.promise()))
      return named;
    if (nearest.promise().empty())
      nearest = std::move(reading);
  }
  // A field's label such as "Your bid" is weaker evidence than a name.
  bool formDecides = named.promise().empty() ||
                     (nearest.hasVerb && !nearest.promise().empty() &&
                      !nearest.actions[0].isVague);
  return formDecides ? nearest : named;
}

void Interpreter::interpret(Widget &widget, ArrayRef<std::string> names) const {
  Reading named = readNames(names), plain = read(widget.text);
  // "Send" names a transfer only if the code does not name something else.
  bool infers =
      !plain.namesDeed || (onlyConfirms(widget.text) && named.namesDeed &&
                           plain.promise() != named.promise());
  Reading reading = infers ? infer(widget, named)
                           : read(widget.text, names.empty() ? "" : names[0]);
  for (Reading::Action &action : reading.actions)
    if (!action.name.empty() && action.name == named.promise()) {
      action.score += agreement;
      action.fits = true;
    } else if (action.isVague && named.namesDeed && named.promise().empty() &&
               !named.allows(action.name)) {
      action.fits = false; // "Create", in an auction, may mint a token.
    }
  rank(reading);
  if (!reading.promise().empty())
    widget.action = reading.promise();
  // "Create ad" is a common verb with an object that may be anything.
  bool isGuess = widget.action && reading.actions[0].isVague &&
                 named.promise() != reading.promise() &&
                 any_of(lexicon.mentions(widget.text, /*withUnknown=*/true),
                        std::mem_fn(&Mention::empty));
  widget.inferred = widget.action && (infers || isGuess || widget.inferred);
  for (const Reading::Action &action :
       concat<Reading::Action>(reading.actions, plain.actions))
    if (!action.name.empty() && !is_contained(widget.candidates, action.name))
      widget.candidates.push_back(action.name);
}

StringRef Interpreter::fieldMeaning(StringRef label) const {
  std::vector<Mention> mentions =
      lexicon.mentions(label.str() + " " + splitIdentifier(label));
  // A "starting price" is a price, and an "end after (days)" a duration.
  for (StringRef subject : {"goal", "price", "duration", "deadline", "start"}) {
    Mention notions = lexicon.group(subject);
    if (any_of(mentions, [&](const Mention &m) { return meets(m, notions); }))
      return subject;
  }
  return {};
}

} // namespace vetsc::extract
