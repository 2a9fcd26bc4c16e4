//===- Markup.h - What the readers of pages and templates share -----------===//

#ifndef VETSC_UI_EXTRACT_SYNTAX_MARKUP_H
#define VETSC_UI_EXTRACT_SYNTAX_MARKUP_H

#include "ui-extract/Syntax/Node.h"

namespace vetsc::extract {

/// Markup whose embedded expressions were cut out and numbered, since they
/// hold `<`, `>` and quotes that no HTML parser expects. Lines are kept.
class HoledMarkup {
public:
  /// Cuts out `{{ }}`, `<% %>` and `{% %}`, and in a Svelte file `{ }`.
  HoledMarkup(StringRef source, bool isSvelte);
  /// Joins the strings of a script, with a hole for every other expression.
  explicit HoledMarkup(ArrayRef<const Node *> parts);

  struct Hole {
    StringRef code;
    /// For the string of a script: the expression, which stays in that string.
    const Node *expression = nullptr;
  };

  /// Calls `literal` and `hole` for the pieces of some of the text, in order.
  void split(StringRef piece, llvm::function_ref<void(StringRef)> literal,
             llvm::function_ref<void(const Hole &)> hole) const;

  /// Whether nesting and attributes are within `maxNesting`. In a component,
  /// `<Lot/>` closes itself.
  bool isShallow(bool selfCloses) const;

  std::string text;

private:
  void addHole(Hole hole);
  void addSvelteTag(StringRef code);
  size_t cut(StringRef source, bool isSvelte, bool inScript);

  std::vector<Hole> holes;
};

/// Builds elements, and lowers the directives of every framework.
class MarkupBuilder {
public:
  MarkupBuilder(Builder &builder, const HoledMarkup &markup)
      : builder(builder), markup(markup) {}

  struct Attribute {
    StringRef name, value;
    unsigned line;
  };

  /// Each of these adds to `siblings`.
  void addText(SmallVector<Node *> &siblings, StringRef text, unsigned line);
  void addScript(SmallVector<Node *> &siblings, ArrayRef<Attribute> attributes,
                 StringRef code, unsigned line);
  void addElement(SmallVector<Node *> &siblings, StringRef tag, unsigned line,
                  ArrayRef<Attribute> attributes, ArrayRef<Node *> content);

  /// Records that the markup was refused, and returns an empty node.
  Node *tooDeep(unsigned line);

private:
  Node *statements(StringRef code, unsigned line);
  Node *expression(StringRef code, unsigned line);
  Node *interpolated(StringRef text, unsigned line);
  Node *handler(const Attribute &attribute);
  Node *lowerAttribute(const Attribute &attribute);
  Node *repeated(Node *element, StringRef code);
  StringRef codeOf(const Attribute &attribute) const;

  Builder &builder;
  const HoledMarkup &markup;
};

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_SYNTAX_MARKUP_H
