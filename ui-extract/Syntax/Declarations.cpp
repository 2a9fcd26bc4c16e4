//===- Declarations.cpp - Lowers functions, classes, imports and exports --===//

#include "ui-extract/Syntax/ScriptLowering.h"

namespace vetsc::extract {

Node *ScriptLowering::variables(TSNode node) {
  SmallVector<Node *> declarations;
  for (TSNode declarator : tree.children(node)) {
    Node *declare =
        make(Kind::Declare, declarator, {}, field(declarator, "name"));
    TSNode value = ParseTree::field(declarator, "value");
    if (!ts_node_is_null(value))
      builder.append(declare, lower(value));
    declare->isHoisted = ParseTree::type(node) == "variable_declaration";
    declarations.push_back(declare);
  }
  return make(Kind::Other, node, {}, declarations);
}

Node *ScriptLowering::parameter(TSNode node) {
  Node *pattern = field(node, "pattern");
  TSNode value = ParseTree::field(node, "value");
  if (ts_node_is_null(value))
    return pattern;
  return make(Kind::Default, node, {}, {pattern, lower(value)});
}

Node *ScriptLowering::function(TSNode node) {
  auto parameters = lowerChildren(ParseTree::field(node, "parameters"));
  TSNode single = ParseTree::field(node, "parameter");
  if (!ts_node_is_null(single))
    parameters.push_back(lower(single));
  Node *body = field(node, "body");
  Node *result = builder.arrow(
      parameters, body->is(Kind::Block) ? body : builder.returning(body));
  result->isArrow = ParseTree::type(node) == "arrow_function";
  result->text = keyOf(ParseTree::field(node, "name"));
  result->line = tree.line(node);
  return result;
}

Node *ScriptLowering::method(TSNode node) {
  Node *value = function(node);
  Node *entry = builder.property(value->text, value);
  StringRef head = tree.text(node).split('(').first;
  entry->isGetter = head.starts_with("get ") || head.contains(" get ");
  return entry;
}

/// A typed field or constructor parameter is filled by dependency injection,
/// so it stands for an instance of its type.
Node *ScriptLowering::injected(TSNode typed) {
  StringRef type = fieldText(typed, "type").ltrim(": ");
  return builder.call("inject", tree.line(typed),
                      make(Kind::Name, typed, type));
}

Node *ScriptLowering::classField(TSNode node) {
  StringRef name = fieldText(node, "name");
  if (name.empty())
    name = fieldText(node, "property");
  TSNode value = ParseTree::field(node, "value");
  StringRef source = tree.text(node);
  if (source.starts_with("@Input") || source.starts_with("@Prop"))
    return builder.property(
        name, builder.member(builder.call("$props", tree.line(node)), name));
  return builder.property(name, ts_node_is_null(value) ? injected(node)
                                                       : lower(value));
}

/// `@Component({...})` is kept as the property "@Component".
void ScriptLowering::addDecorators(Node *type, TSNode holder) {
  for (TSNode child : tree.children(holder)) {
    if (ParseTree::type(child) != "decorator")
      continue;
    Node *use = lower(child);
    if (use->is(Kind::Call) && use->kid(1))
      builder.append(type,
                     builder.property(builder.save("@" + use->calleeName()),
                                      use->kids[1]));
  }
}

Node *ScriptLowering::classBody(TSNode node) {
  SmallVector<Node *> members;
  for (TSNode child : tree.children(node)) {
    if (ParseTree::type(child) != "class_heritage")
      continue;
    Node *base = inner(child);
    // TypeScript wraps the base class in a clause.
    if (base->is(Kind::Other) && base->kid(0))
      base = base->kids[0];
    members.push_back(make(Kind::Spread, child, {}, base));
  }
  for (TSNode child : tree.children(ParseTree::field(node, "body"))) {
    if (fieldText(child, "name") == "constructor")
      for (TSNode given : tree.children(ParseTree::field(child, "parameters")))
        if (!fieldText(given, "type").empty())
          members.push_back(
              builder.property(fieldText(given, "pattern"), injected(given)));
    members.push_back(lower(child));
  }
  Node *type = make(Kind::Class, node, fieldText(node, "name"), members);
  addDecorators(type, node);
  return type;
}

Node *ScriptLowering::declaration(TSNode node) {
  Node *value = ParseTree::type(node).contains("class") ? classBody(node)
                                                        : function(node);
  Node *declare = make(Kind::Declare, node, {},
                       {make(Kind::Name, node, value->text), value});
  declare->isHoisted = true;
  return declare;
}

Node *ScriptLowering::enumeration(TSNode node) {
  SmallVector<Node *> members;
  for (TSNode child : tree.children(ParseTree::field(node, "body"))) {
    StringRef name = keyOf(ParseTree::field(child, "name"));
    members.push_back(
        name.empty()
            ? builder.property(tree.text(child), leaf<Kind::Literal>(child))
            : builder.property(name, field(child, "value")));
  }
  return make(Kind::Declare, node, {},
              {field(node, "name"), make(Kind::Object, node, {}, members)});
}

Node *ScriptLowering::importStatement(TSNode node) {
  builder.file.isModule = true;
  StringRef source = keyOf(ParseTree::field(node, "source"));
  SmallVector<Node *> declarations;
  auto bind = [&](StringRef local, StringRef exported) {
    Node *value = make(Kind::Import, node, source);
    if (!exported.empty())
      value = builder.member(value, exported);
    declarations.push_back(
        make(Kind::Declare, node, {}, {make(Kind::Name, node, local), value}));
  };
  auto parts = tree.children(node);
  if (parts.empty() || ParseTree::type(parts[0]) != "import_clause")
    return make(Kind::Import, node, source);
  for (TSNode part : tree.children(parts[0])) {
    if (ParseTree::type(part) == "identifier")
      bind(tree.text(part), "default");
    else if (ParseTree::type(part) == "namespace_import")
      bind(inner(part)->text, {});
    else
      for (TSNode item : tree.children(part)) {
        StringRef name = fieldText(item, "name");
        StringRef alias = fieldText(item, "alias");
        bind(alias.empty() ? name : alias, name);
      }
  }
  return make(Kind::Other, node, {}, declarations);
}

/// An Export for each name that a declaration binds.
SmallVector<Node *> ScriptLowering::exportsOf(Node *declared) {
  SmallVector<Node *> exports;
  auto add = [&](const Node *part) {
    if (part->is(Kind::Name))
      exports.push_back(
          builder.make(Kind::Export, part->line, part->text,
                       builder.make(Kind::Name, part->line, part->text)));
    return true;
  };
  declared->walk([&](const Node *part) {
    if (part->is(Kind::Declare))
      part->kids[0]->walk(add);
    return part->is(Kind::Other);
  });
  return exports;
}

Node *ScriptLowering::exportStatement(TSNode node) {
  builder.file.isModule = true;
  TSNode value = ParseTree::field(node, "value");
  if (!ts_node_is_null(value))
    return make(Kind::Export, node, "default", lower(value));

  TSNode declaration = ParseTree::field(node, "declaration");
  if (!ts_node_is_null(declaration)) {
    Node *declared = lower(declaration);
    auto parts = exportsOf(declared);
    if (declared->is(Kind::Declare) && declared->kids[1]->is(Kind::Class))
      addDecorators(declared->kids[1], node);
    StringRef head = tree.text(node).take_front(
        ts_node_start_byte(declaration) - ts_node_start_byte(node));
    if (head.rtrim().ends_with("default") && !parts.empty())
      parts[0]->text = "default";
    parts.push_back(declared);
    return make(Kind::Other, node, {}, parts);
  }

  StringRef source = keyOf(ParseTree::field(node, "source"));
  auto parts = tree.children(node);
  if (parts.empty() || ParseTree::type(parts[0]) != "export_clause") {
    bool named =
        !parts.empty() && ParseTree::type(parts[0]) == "namespace_export";
    return make(Kind::Export, node, named ? inner(parts[0])->text : "*",
                make(Kind::Import, node, source));
  }
  SmallVector<Node *> exports;
  for (TSNode item : tree.children(parts[0])) {
    StringRef name = fieldText(item, "name"), alias = fieldText(item, "alias");
    exports.push_back(
        make(Kind::Export, item, alias.empty() ? name : alias,
             source.empty()
                 ? make(Kind::Name, item, name)
                 : builder.member(make(Kind::Import, item, source), name)));
  }
  return make(Kind::Other, node, {}, exports);
}

} // namespace vetsc::extract
