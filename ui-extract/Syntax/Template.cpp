//===- Template.cpp - Reads the templates of components -------------------===//
//
// Gumbo would fold the case of `(ngSubmit)` and let `<Lot/>` swallow its
// siblings, so these are parsed by tree-sitter.

#include "ui-extract/Syntax/Markup.h"
#include "ui-extract/Syntax/Parse.h"
#include "ui-extract/Syntax/TreeSitter.h"

namespace vetsc::extract {

namespace {
class TemplateReader {
public:
  TemplateReader(Builder &builder, const HoledMarkup &markup, unsigned line)
      : elements(builder, markup), tree(markup.text, Language::Page, line) {
    if (tree.timedOut)
      builder.file.skipped.emplace_back(line, "it takes too long to parse");
  }

  SmallVector<Node *> read() { return contentOf(tree.root(), 0); }

private:
  SmallVector<Node *> contentOf(TSNode node, unsigned depth);
  void addElement(SmallVector<Node *> &siblings, TSNode node, unsigned depth);
  MarkupBuilder::Attribute attributeOf(TSNode node);

  MarkupBuilder elements;
  ParseTree tree;
};
} // namespace

MarkupBuilder::Attribute TemplateReader::attributeOf(TSNode node) {
  auto [name, value] = tree.text(node).split('=');
  value = value.trim();
  if (value.size() > 1 && (value.front() == '"' || value.front() == '\''))
    value = value.drop_front().drop_back();
  return {name.trim(), value, tree.line(node)};
}

void TemplateReader::addElement(SmallVector<Node *> &siblings, TSNode node,
                                unsigned depth) {
  auto parts = tree.children(node);
  if (parts.empty())
    return;
  StringRef tag;
  SmallVector<MarkupBuilder::Attribute> attributes;
  for (TSNode part : tree.children(parts[0])) {
    if (ParseTree::type(part) == "tag_name")
      tag = tree.text(part);
    else if (ParseTree::type(part) == "attribute")
      attributes.push_back(attributeOf(part));
  }
  if (ParseTree::type(node) == "script_element" && parts.size() > 1)
    elements.addScript(siblings, attributes, tree.text(parts[1]),
                       tree.line(parts[1]));
  else if (!tag.empty())
    elements.addElement(siblings, tag, tree.line(node), attributes,
                        contentOf(node, depth + 1));
}

SmallVector<Node *> TemplateReader::contentOf(TSNode node, unsigned depth) {
  if (depth > maxNesting)
    return {elements.tooDeep(tree.line(node))};
  SmallVector<Node *> content;
  for (TSNode child : tree.children(node)) {
    StringRef type = ParseTree::type(child);
    if (type == "element" || type == "script_element")
      addElement(content, child, depth);
    else if (type == "text" || type == "entity")
      elements.addText(content, decodeEntities(tree.text(child)),
                       tree.line(child));
    else if (type == "ERROR")
      content.append(contentOf(child, depth + 1));
  }
  return content;
}

Node *parseTemplate(Builder &builder, StringRef text, unsigned line) {
  HoledMarkup markup(text, builder.file.language == Language::Svelte);
  if (!markup.isShallow(/*selfCloses=*/true))
    return MarkupBuilder(builder, markup).tooDeep(line);
  return builder.make(Kind::Other, line, {},
                      TemplateReader(builder, markup, line).read());
}

} // namespace vetsc::extract
