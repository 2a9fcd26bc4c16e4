//===- Interpreter.h - Reads what a widget's text promises ----------------===//

#ifndef VETSC_UI_EXTRACT_MEANING_INTERPRETER_H
#define VETSC_UI_EXTRACT_MEANING_INTERPRETER_H

#include "ui-extract/Meaning/Lexicon.h"
#include "ui-extract/Widget.h"

namespace vetsc::extract {

/// What a text says.
struct Reading {
  struct Action {
    std::string name;
    int score;
    /// False if only another topic would give the text this meaning.
    bool fits;
    /// The text is a common verb, which has this meaning by the topic alone.
    bool isVague = false;
  };

  /// The best first. An empty name is a deed that no model has.
  std::vector<Action> actions;
  /// It names a deed, whether or not a model has it.
  bool namesDeed = false;
  bool hasVerb = false;

  /// The action that it promises, or nothing.
  llvm::StringRef promise() const;
  bool allows(llvm::StringRef action) const;
};

class Interpreter {
public:
  explicit Interpreter(const Spec &spec);

  /// Counts a text of the pages toward their topics.
  void observe(llvm::StringRef text, unsigned weight);
  /// The models that the observed texts speak of, the likeliest first.
  std::vector<std::string> topics() const;

  /// A verb that stands alone in `text` takes its object from `name`.
  Reading read(llvm::StringRef text, llvm::StringRef name = {}) const;

  /// How many notions the two share, less those that only `text` has.
  int likeness(llvm::StringRef text, llvm::StringRef name) const;

  /// Sets the action and the candidates. `names` are what the code calls the
  /// widget's deed, in words, the most telling first.
  void interpret(Widget &widget, llvm::ArrayRef<std::string> names) const;

  /// What a form field's label names, such as "deadline", or nothing.
  llvm::StringRef fieldMeaning(llvm::StringRef label) const;

private:
  void readClause(llvm::ArrayRef<Mention> clause, Reading &reading) const;
  std::optional<Reading::Action> match(const Pattern &pattern,
                                       llvm::ArrayRef<Mention> clause) const;
  int topicBonus(llvm::StringRef model) const;
  bool onlyConfirms(llvm::StringRef text) const;
  Reading readNames(llvm::ArrayRef<std::string> names) const;
  Reading infer(const Widget &widget, const Reading &named) const;

  struct Topic {
    /// Notions that show the topic, and ones that only suit it.
    Mention signs, company;
    unsigned score = 0;
    /// The part of the score that the signs give.
    unsigned shown = 0;
  };

  Lexicon lexicon;
  Mention verbs, minor, joiners, negations;
  std::map<llvm::StringRef, Topic> topicOf;
};

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_MEANING_INTERPRETER_H
