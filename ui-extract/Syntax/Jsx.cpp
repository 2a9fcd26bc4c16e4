//===- Jsx.cpp - Lowers the markup that scripts hold ----------------------===//

#include "ui-extract/Syntax/Parse.h"
#include "ui-extract/Syntax/ScriptLowering.h"

#include "llvm/ADT/StringExtras.h"

namespace vetsc::extract {

Node *ScriptLowering::jsxText(TSNode node) {
  StringRef text = tree.text(node);
  if (ParseTree::type(node) != "jsx_text")
    text = builder.save(decodeEntities(text));
  else
    text = builder.save(" " + text + " "); // The grammar drops line breaks.
  return make(Kind::String, node, text);
}

Node *ScriptLowering::jsxAttribute(TSNode node) {
  if (ParseTree::type(node) != "jsx_attribute")
    return lower(node);
  auto parts = tree.children(node);
  return make(Kind::Property, node,
              builder.save(attributeKey(tree.text(parts.front()))),
              parts.size() > 1 ? lower(parts[1])
                               : make(Kind::Literal, node, "true"));
}

Node *ScriptLowering::jsx(TSNode node) {
  TSNode opening = node;
  SmallVector<Node *> content;
  if (ParseTree::type(node) == "jsx_element")
    for (TSNode child : tree.children(node)) {
      if (ParseTree::type(child) == "jsx_opening_element")
        opening = child;
      else if (ParseTree::type(child) != "jsx_closing_element")
        content.push_back(lower(child));
    }
  SmallVector<Node *> attributes;
  for (TSNode child : tree.children(opening))
    if (ParseTree::type(child).starts_with("jsx_"))
      attributes.push_back(jsxAttribute(child));
  StringRef name = fieldText(opening, "name");
  bool intrinsic =
      name.empty() || (llvm::isLower(name.front()) && !name.contains('.'));
  return builder.element(intrinsic ? nothing(node) : field(opening, "name"),
                         name, attributes, content);
}

/// What compilers make of markup, and what is written by hand without one:
/// `createElement("button", props, "Bid")` or `jsx(Lot, {children})`.
Node *ScriptLowering::compiledElement(Node *call) {
  if (!call->is(Kind::Call) || call->kids.size() < 3)
    return call;
  const Node *callee = call->kids[0];
  if (callee->is(Kind::Binary, ","))
    callee = callee->kids[1];
  static constexpr StringRef factories[] = {
      "createElement",     "jsx", "jsxs", "jsxDEV", "h", "createVNode",
      "createElementVNode"};
  Node *tag = call->kids[1], *props = call->kids[2];
  bool hasProps = props->is(Kind::Object);
  // A minifier renames the factory, but not the handler.
  bool clicks = hasProps && tag->is(Kind::String) &&
                (props->property("onClick") || props->property("onSubmit") ||
                 props->property("on"));
  if (!clicks && !llvm::is_contained(factories, callee->lastName().ltrim('_')))
    return call;

  SmallVector<Node *> attributes, content;
  auto addContent = [&](Node *value) {
    llvm::append_range(content,
                       value->is(Kind::Array) ? value->kids : ArrayRef(value));
  };
  for (Node *entry : hasProps ? props->kids : ArrayRef<Node *>()) {
    if (entry->is(Kind::Property, "children")) {
      addContent(entry->kids[0]);
      continue;
    }
    // Vue 2 sorts them into `on` and `attrs`.
    bool isGroup = (entry->is(Kind::Property, "on") ||
                    entry->is(Kind::Property, "attrs")) &&
                   entry->kids[0]->is(Kind::Object);
    for (Node *attribute : isGroup ? entry->kids[0]->kids : ArrayRef(entry)) {
      attribute->text =
          builder.save((isGroup && entry->text == "on" ? "on" : "") +
                       attributeKey(attribute->text));
      attributes.push_back(attribute);
    }
  }
  // After the content come a key, or Vue's patch flags.
  if (!callee->lastName().contains("jsx"))
    for (Node *rest : call->kids.drop_front(3)) {
      if (rest->is(Kind::Literal))
        break;
      addContent(rest);
    }
  StringRef name = tag->text;
  if (tag->is(Kind::String))
    tag = builder.make(Kind::Other, tag->line);
  return builder.element(tag, name, attributes, content);
}

Node *ScriptLowering::withMarkup(Node *string) {
  // The terms of a sum were looked at alone first; the whole replaces them.
  auto source = [](Node *part) {
    return part->is(Kind::Markup) ? part->kids[0] : part;
  };
  SmallVector<const Node *> parts;
  if (string->is(Kind::String))
    parts.push_back(string);
  for (Node *term : string->kids) {
    if (source(term) != term)
      term->kids = term->kids.take_front();
    if (source(term)->is(Kind::Template, ""))
      llvm::append_range(parts, source(term)->kids);
    else
      parts.push_back(source(term));
  }
  Node *elements = parseHtmlString(builder, parts);
  if (!elements)
    return string;
  return builder.make(Kind::Markup, string->line, {}, {string, elements});
}

/// `button.setAttribute("onclick", "bid(" + id + ")")`, as an assignment.
Node *ScriptLowering::handlerAttribute(Node *call) {
  if (!call->is(Kind::Call) || call->kids.size() != 3 ||
      !call->kids[0]->is(Kind::Member) ||
      !llvm::is_contained({"setAttribute", "attr"}, call->calleeName()) ||
      !call->kids[1]->text.equals_insensitive("onclick"))
    return call;
  std::string code;
  for (const Node *part : call->kids[2]->is(Kind::Template)
                              ? call->kids[2]->kids
                              : call->kids.take_back())
    code += part->is(Kind::String) ? part->text : "unknown";
  // Code in such a string could hold another string, without end.
  if (StringRef(code).contains_insensitive("onclick"))
    return call;
  Node *body =
      parseScript(builder, builder.save(code), Language::Js, call->line);
  return builder.make(Kind::Assign, call->line, "=",
                      {builder.member(call->kids[0]->kids[0], "onclick"),
                       builder.arrow({}, body)});
}

/// Joins a run of `html += "..."`, as one element may be spread over several.
Node *ScriptLowering::block(TSNode node) {
  SmallVector<Node *> lowered = lowerChildren(node), statements;
  for (ArrayRef<Node *> rest = lowered; !rest.empty();) {
    ArrayRef<Node *> run = rest.take_while([&](const Node *statement) {
      return statement->is(Kind::Assign, "+=") &&
             statement->kids[0]->text == rest[0]->kids[0]->text;
    });
    rest = rest.drop_front(std::max<size_t>(run.size(), 1));
    if (run.size() < 2 || llvm::none_of(run, [](const Node *part) {
          return part->kids[1]->is(Kind::Markup);
        })) {
      statements.append(run.begin(), rest.begin());
      continue;
    }
    SmallVector<Node *> terms;
    for (Node *statement : run) {
      Node *value = statement->kids[1]->is(Kind::Markup)
                        ? statement->kids[1]->kids[0]
                        : statement->kids[1];
      llvm::append_range(terms, value->is(Kind::Template) ? value->kids
                                                          : ArrayRef(value));
    }
    Node *whole =
        withMarkup(builder.make(Kind::Template, run[0]->line, "+", terms));
    statements.push_back(builder.make(Kind::Assign, run[0]->line,
                                      "+=", {run[0]->kids[0], whole}));
  }
  return make(Kind::Block, node, {}, statements);
}

} // namespace vetsc::extract
