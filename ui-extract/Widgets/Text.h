//===- Text.h - What the user reads on an element -------------------------===//

#ifndef VETSC_UI_EXTRACT_WIDGETS_TEXT_H
#define VETSC_UI_EXTRACT_WIDGETS_TEXT_H

#include "ui-extract/Widget.h"
#include "ui-extract/Widgets/Dom.h"

namespace vetsc::extract {

class TextReader {
public:
  TextReader(Evaluator &evaluator, Dom &dom) : evaluator(evaluator), dom(dom) {}

  struct Caption {
    std::string text;
    /// The element itself, or the user of its wrapper that gave it the text.
    const Node *place;
    /// The text is only the name of a picture.
    bool isIcon = false;
  };

  /// The text of a control, or failing that its tooltip or its icon's name.
  Caption caption(Term element);
  /// The text of an element or an expression, with "?" for what is not known.
  std::string text(Term term);
  /// The first of these attributes that has a text.
  std::string attribute(Term element, ArrayRef<StringRef> keys);

private:
  std::string show(Term term);
  std::string showAll(ArrayRef<Node *> parts, const Frame *env);
  std::string showValues(const Values &values);
  std::string showElement(Term element);
  std::string iconName(Term element);

  Evaluator &evaluator;
  Dom &dom;
  unsigned depth = 0, steps = 0;
  /// The strings that make up the text being read.
  Nodes sources;
};

/// The text in an object that describes a button to a library, or null.
const Node *captionOf(const Node *object);

/// The last part of a tag such as `Modal.Title` or `v-card-title`, or the whole
/// in lower case, ends in one of `kinds`.
bool isTag(const Node *element, ArrayRef<StringRef> kinds);

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_WIDGETS_TEXT_H
