//===- ScriptLowering.h - From tree-sitter's JavaScript to our tree -------===//

#ifndef VETSC_UI_EXTRACT_SYNTAX_SCRIPTLOWERING_H
#define VETSC_UI_EXTRACT_SYNTAX_SCRIPTLOWERING_H

#include "ui-extract/Syntax/TreeSitter.h"

namespace vetsc::extract {

class ScriptLowering {
public:
  ScriptLowering(Builder &builder, ParseTree &tree)
      : builder(builder), tree(tree) {}

  /// Never null: what is absent or of no interest becomes an Other.
  Node *lower(TSNode node);

private:
  using Rule = Node *(ScriptLowering::*)(TSNode);
  static Rule ruleFor(StringRef type);

  Node *make(Kind kind, TSNode at, StringRef text = {},
             ArrayRef<Node *> kids = {}) {
    return builder.make(kind, tree.line(at), text, kids);
  }
  Node *field(TSNode node, StringRef name) {
    return lower(ParseTree::field(node, name));
  }
  StringRef fieldText(TSNode node, StringRef name) const;
  SmallVector<Node *> lowerChildren(TSNode node);
  StringRef keyOf(TSNode key);

  template <Kind K>
  Node *leaf(TSNode node) {
    return make(K, node, tree.text(node));
  }
  /// A syntax error can leave a construct without the children that it needs.
  template <Kind K, size_t Needed = 0>
  Node *list(TSNode node) {
    auto kids = lowerChildren(node);
    return make(kids.size() < Needed ? Kind::Other : K, node, {}, kids);
  }

  // Script.cpp
  Node *nothing(TSNode node) { return make(Kind::Other, node); }
  Node *inner(TSNode node);
  Node *error(TSNode node);
  Node *string(TSNode node);
  Node *templateString(TSNode node);
  Node *member(TSNode node);
  Node *call(TSNode node);
  Node *binary(TSNode node);
  Node *unary(TSNode node);
  Node *assign(TSNode node);
  Node *array(TSNode node);
  Node *pair(TSNode node);
  Node *shorthand(TSNode node);
  Node *shorthandDefault(TSNode node);
  Node *switchStatement(TSNode node);
  Node *forEach(TSNode node);

  // Declarations.cpp
  Node *variables(TSNode node);
  Node *parameter(TSNode node);
  Node *function(TSNode node);
  Node *method(TSNode node);
  Node *classField(TSNode node);
  Node *classBody(TSNode node);
  Node *declaration(TSNode node);
  Node *enumeration(TSNode node);
  Node *importStatement(TSNode node);
  Node *exportStatement(TSNode node);
  Node *injected(TSNode typed);
  void addDecorators(Node *type, TSNode holder);
  SmallVector<Node *> exportsOf(Node *declared);

  // Jsx.cpp
  Node *jsx(TSNode node);
  Node *jsxAttribute(TSNode node);
  Node *jsxText(TSNode node);
  Node *compiledElement(Node *call);
  Node *handlerAttribute(Node *call);
  Node *withMarkup(Node *string);
  Node *block(TSNode node);

  Builder &builder;
  ParseTree &tree;
  unsigned depth = 0;
};

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_SYNTAX_SCRIPTLOWERING_H
