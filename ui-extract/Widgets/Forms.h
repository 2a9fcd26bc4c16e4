//===- Forms.h - Fields, their labels, and the headings around a control

#ifndef VETSC_UI_EXTRACT_WIDGETS_FORMS_H
#define VETSC_UI_EXTRACT_WIDGETS_FORMS_H

#include "ui-extract/Widgets/Text.h"

namespace vetsc::extract {

bool isButton(const Node *element);
bool isField(const Node *element);

class Forms {
public:
  Forms(Evaluator &evaluator, Dom &dom, TextReader &reader);

  /// The labels of a control's form, the headings above it from the nearest
  /// outward, and the page's title.
  std::vector<std::string> contextOf(Term control);

  /// The label of the field that feeds an argument, or nothing. `control` is
  /// the element whose handler passes it.
  std::string fieldOf(Term argument, const Node *control);

private:
  std::string labelOf(Term field);
  std::string headingBefore(Term element, Term parent);
  void indexField(const Node *field);
  const Node *fieldNamed(StringRef name, const SourceFile *file) const;
  const Node *trace(Term term, const Node *control, unsigned hops);

  Evaluator &evaluator;
  Dom &dom;
  TextReader &reader;
  /// By the variables, keys and setters that they are bound to.
  llvm::DenseMap<std::pair<const SourceFile *, StringRef>, const Node *> fields;
  /// By their `for`.
  llvm::DenseMap<std::pair<const SourceFile *, StringRef>, const Node *> labels;
  llvm::DenseMap<const SourceFile *, const Node *> titles;
  llvm::DenseSet<const Node *> traced;
};

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_WIDGETS_FORMS_H
