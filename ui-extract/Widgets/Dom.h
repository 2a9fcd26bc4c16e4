//===- Dom.h - Finds the elements that scripts select ---------------------===//

#ifndef VETSC_UI_EXTRACT_WIDGETS_DOM_H
#define VETSC_UI_EXTRACT_WIDGETS_DOM_H

#include "ui-extract/Flow/Evaluator.h"

namespace vetsc::extract {

/// An "element" here is an Element, or the call of `createElement` that makes
/// one.
class Dom {
public:
  explicit Dom(Evaluator &evaluator) : evaluator(evaluator) {}

  /// The elements that match a CSS selector in the pages that run `script`.
  /// `[=value]` matches any `data-` attribute with that value.
  Nodes select(StringRef selector, const SourceFile *script);
  /// The elements that an expression may stand for.
  Nodes elementsOf(Term term);
  /// What scripts set as an element's text.
  ArrayRef<const Node *> assignedTexts(const Node *element);

private:
  void index();
  void addKeys(const Node *element, StringRef attribute, const Node *value);
  bool matches(const Node *element, StringRef compound);

  Evaluator &evaluator;
  /// By simple selector: "button", "#bid", ".primary" or "[name=lot]".
  llvm::StringMap<Namesakes> byKey;
  llvm::DenseSet<std::pair<const Node *, StringRef>> keys;
  std::optional<llvm::DenseMap<const Node *, Nodes>> texts;
};

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_WIDGETS_DOM_H
