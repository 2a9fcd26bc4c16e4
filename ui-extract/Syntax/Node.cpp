//===- Node.cpp - One syntax tree for scripts, templates and pages --------===//

#include "ui-extract/Syntax/Node.h"

#include "llvm/ADT/StringExtras.h"

namespace vetsc::extract {

bool Node::contains(const Node *other) const {
  while (other && other != this)
    other = other->parent;
  return other;
}

const Node *Node::enclosing(Kind wanted) const {
  const Node *node = parent;
  while (node && !node->is(wanted))
    node = node->parent;
  return node;
}

StringRef Node::lastName() const {
  return is(Kind::Name) || is(Kind::Member) ? text : StringRef();
}

const Node *Node::property(StringRef key) const {
  for (const Node *entry : llvm::reverse(kids))
    if (entry->is(Kind::Property, key))
      return entry->kids[0];
  return nullptr;
}

StringRef Node::plainAttribute(StringRef key) const {
  const Node *value = attribute(key);
  return value && value->is(Kind::String) ? value->text : StringRef();
}

void Node::walk(llvm::function_ref<bool(const Node *)> visit) const {
  if (visit(this))
    for (const Node *kid : kids)
      kid->walk(visit);
}

std::string attributeKey(StringRef name) {
  if (name == "className")
    return "class";
  if (name == "htmlFor")
    return "for";
  std::string key;
  for (char c : name)
    if (c != '-')
      key += llvm::toLower(c);
  return key;
}

Node *Builder::make(Kind kind, unsigned line, StringRef text,
                    ArrayRef<Node *> kids) {
  auto *node =
      new (arena) Node{.kind = kind, .line = line, .text = text, .file = &file};
  append(node, kids);
  return node;
}

void Builder::append(Node *parent, ArrayRef<Node *> kids) {
  if (kids.empty())
    return;
  size_t size = parent->kids.size() + kids.size();
  Node **all = arena.Allocate<Node *>(size);
  llvm::copy(kids, llvm::copy(parent->kids, all));
  parent->kids = ArrayRef(all, size);
  for (size_t i = size - kids.size(); i < size; ++i) {
    all[i]->parent = parent;
    all[i]->indexInParent = i;
  }
}

Node *Builder::arrow(ArrayRef<Node *> parameters, Node *body) {
  Node *list = make(Kind::Array, body->line, {}, parameters);
  Node *function = make(Kind::Function, body->line, {}, {list, body});
  function->isArrow = true;
  return function;
}

Node *Builder::call(StringRef name, unsigned line, ArrayRef<Node *> arguments) {
  Node *node = make(Kind::Call, line, {}, make(Kind::Name, line, name));
  append(node, arguments);
  return node;
}

Node *Builder::element(Node *tag, StringRef name, ArrayRef<Node *> attributes,
                       ArrayRef<Node *> content) {
  Node *object = make(Kind::Object, tag->line, {}, attributes);
  Node *node = make(Kind::Element, tag->line, name, {tag, object});
  append(node, content);
  return node;
}

} // namespace vetsc::extract
