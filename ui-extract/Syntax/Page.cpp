//===- Page.cpp - Reads HTML with gumbo -----------------------------------===//

#include "ui-extract/Syntax/Markup.h"
#include "ui-extract/Syntax/Parse.h"

#include "llvm/ADT/StringExtras.h"

#include <gumbo.h>

namespace vetsc::extract {

namespace {
/// A parsed document. The text must outlive it.
class Document {
public:
  explicit Document(StringRef text) {
    // Gumbo copies the open elements into every error that it keeps.
    options.max_errors = 0;
    output = gumbo_parse_with_options(&options, text.data(), text.size());
  }
  Document(const Document &) = delete;
  ~Document() { gumbo_destroy_output(&options, output); }

  const GumboNode *root() const { return output->root; }

private:
  GumboOptions options = kGumboDefaultOptions;
  GumboOutput *output;
};

class PageReader {
public:
  PageReader(Builder &builder, const HoledMarkup &markup, unsigned firstLine)
      : builder(builder), markup(markup), elements(builder, markup),
        firstLine(firstLine) {}

  Node *read();

private:
  void add(SmallVector<Node *> &siblings, const GumboNode *node,
           unsigned depth);
  unsigned line(GumboSourcePosition position) const {
    return firstLine + std::max(position.line, 1u) - 1;
  }

  Builder &builder;
  const HoledMarkup &markup;
  MarkupBuilder elements;
  unsigned firstLine;
};
} // namespace

template <typename T>
static ArrayRef<T *> itemsOf(const GumboVector &vector) {
  return {reinterpret_cast<T **>(vector.data), vector.length};
}

static std::string tagOf(const GumboElement &element) {
  if (element.tag != GUMBO_TAG_UNKNOWN)
    return gumbo_normalized_tagname(element.tag);
  StringRef source(element.original_tag.data, element.original_tag.length);
  source = source.substr(1).take_until(
      [](char c) { return llvm::isSpace(c) || c == '>' || c == '/'; });
  return source.empty() ? "div" : source.lower();
}

void PageReader::add(SmallVector<Node *> &siblings, const GumboNode *node,
                     unsigned depth) {
  if (node->type == GUMBO_NODE_TEXT)
    elements.addText(siblings, node->v.text.text, line(node->v.text.start_pos));
  if (node->type != GUMBO_NODE_ELEMENT && node->type != GUMBO_NODE_TEMPLATE)
    return;
  const GumboElement &element = node->v.element;
  if (depth > maxNesting)
    return siblings.push_back(elements.tooDeep(line(element.start_pos)));
  SmallVector<MarkupBuilder::Attribute> attributes;
  for (const auto *attribute : itemsOf<GumboAttribute>(element.attributes))
    attributes.push_back(
        {attribute->name, attribute->value, line(attribute->name_start)});

  auto children = itemsOf<GumboNode>(element.children);
  if (element.tag == GUMBO_TAG_SCRIPT) {
    const GumboText *code = children.empty() ? nullptr : &children[0]->v.text;
    return elements.addScript(siblings, attributes, code ? code->text : "",
                              line(code ? code->start_pos : element.start_pos));
  }
  if (element.tag == GUMBO_TAG_STYLE)
    return;
  SmallVector<Node *> content;
  for (const GumboNode *child : children)
    add(content, child, depth + 1);
  elements.addElement(siblings, tagOf(element), line(element.start_pos),
                      attributes, content);
}

Node *PageReader::read() {
  if (!markup.isShallow(/*selfCloses=*/false))
    return elements.tooDeep(firstLine);
  SmallVector<Node *> top;
  add(top, Document(markup.text).root(), 0);
  return builder.make(Kind::Other, firstLine, {}, top);
}

Node *parsePage(Builder &builder, StringRef text) {
  return PageReader(builder, HoledMarkup(text, /*isSvelte=*/false), 1).read();
}

static bool holdsControl(const Node *part) {
  static constexpr StringRef signs[] = {"<button", "<input",  "<form",
                                        "<a ",     "<select", "onclick="};
  return part->is(Kind::String) &&
         part->text.find_first_of("<=") != StringRef::npos &&
         llvm::any_of(signs, [&](StringRef sign) {
           return part->text.contains_insensitive(sign);
         });
}

Node *parseHtmlString(Builder &builder, ArrayRef<const Node *> parts) {
  // A script inside such a string could hold another string, without end.
  auto holdsScript = [](const Node *part) {
    return part->is(Kind::String) && part->text.contains_insensitive("<script");
  };
  if (llvm::none_of(parts, holdsControl) || llvm::any_of(parts, holdsScript))
    return nullptr;
  return PageReader(builder, HoledMarkup(parts), parts.front()->line).read();
}

std::string decodeEntities(StringRef text) {
  if (!text.contains('&') || text.contains('<'))
    return text.str();
  Document document(text);
  const GumboNode *node = document.root();
  while (node->type == GUMBO_NODE_ELEMENT) {
    auto children = itemsOf<GumboNode>(node->v.element.children);
    if (children.empty())
      return " ";
    node = children.back();
  }
  return node->v.text.text;
}

} // namespace vetsc::extract
