//===- Script.cpp - Lowers the expressions and statements of scripts ------===//

#include "ui-extract/Syntax/Parse.h"
#include "ui-extract/Syntax/ScriptLowering.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SaveAndRestore.h"

namespace vetsc::extract {

ScriptLowering::Rule ScriptLowering::ruleFor(StringRef type) {
  using L = ScriptLowering;
  static const llvm::StringMap<Rule> rules = [] {
    llvm::StringMap<Rule> table;
    auto add = [&](Rule rule, StringRef types) {
      for (StringRef name : llvm::split(types, ' '))
        table[name] = rule;
    };
    add(&L::leaf<Kind::Name>, "identifier type_identifier");
    add(&L::leaf<Kind::This>, "this super");
    add(&L::leaf<Kind::Literal>, "number true false null undefined");
    add(&L::list<Kind::Object>, "object object_pattern");
    add(&L::list<Kind::Spread, 1>, "spread_element rest_pattern");
    add(&L::list<Kind::Default, 2>, "assignment_pattern");
    add(&L::list<Kind::Choice, 2>, "if_statement ternary_expression");
    add(&L::list<Kind::Return>, "return_statement");
    add(&L::list<Kind::Block>, "for_statement");
    add(&L::block, "statement_block");
    add(&L::inner, "parenthesized_expression await_expression yield_expression "
                   "expression_statement as_expression satisfies_expression "
                   "non_null_expression else_clause template_substitution "
                   "jsx_expression instantiation_expression decorator");
    add(&L::nothing, "type_annotation type_arguments type_alias_declaration "
                     "interface_declaration ambient_declaration regex");
    add(&L::error, "ERROR");
    add(&L::string, "string");
    add(&L::templateString, "template_string");
    add(&L::member, "member_expression subscript_expression");
    add(&L::call, "call_expression new_expression");
    add(&L::binary, "binary_expression sequence_expression");
    add(&L::unary, "unary_expression");
    add(&L::assign, "assignment_expression augmented_assignment_expression");
    add(&L::array, "array array_pattern");
    add(&L::pair, "pair pair_pattern");
    add(&L::shorthand,
        "shorthand_property_identifier shorthand_property_identifier_pattern");
    add(&L::shorthandDefault, "object_assignment_pattern");
    add(&L::switchStatement, "switch_statement");
    add(&L::forEach, "for_in_statement");
    add(&L::variables, "lexical_declaration variable_declaration");
    add(&L::parameter, "required_parameter optional_parameter");
    add(&L::function, "arrow_function function_expression generator_function");
    add(&L::method, "method_definition");
    add(&L::classField, "field_definition public_field_definition");
    add(&L::classBody, "class");
    add(&L::declaration, "function_declaration generator_function_declaration "
                         "class_declaration abstract_class_declaration");
    add(&L::enumeration, "enum_declaration");
    add(&L::importStatement, "import_statement");
    add(&L::exportStatement, "export_statement");
    add(&L::jsx, "jsx_element jsx_self_closing_element");
    add(&L::jsxText, "jsx_text html_character_reference");
    return table;
  }();
  Rule rule = rules.lookup(type);
  return rule ? rule : &L::list<Kind::Other>;
}

Node *ScriptLowering::lower(TSNode node) {
  if (ts_node_is_null(node))
    return builder.make(Kind::Other, 0);
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (depth > maxNesting) {
    builder.file.skipped.emplace_back(tree.line(node),
                                      "it is nested too deeply");
    return nothing(node);
  }
  return (this->*ruleFor(ParseTree::type(node)))(node);
}

SmallVector<Node *> ScriptLowering::lowerChildren(TSNode node) {
  SmallVector<Node *> kids;
  for (TSNode child : tree.children(node))
    kids.push_back(lower(child));
  return kids;
}

StringRef ScriptLowering::fieldText(TSNode node, StringRef name) const {
  TSNode child = ParseTree::field(node, name);
  return ts_node_is_null(child) ? StringRef() : tree.text(child);
}

StringRef ScriptLowering::keyOf(TSNode key) {
  if (ts_node_is_null(key))
    return {};
  // `[types.BID]` is filed under the constant's name, which is mostly its
  // value.
  if (ParseTree::type(key) == "computed_property_name")
    return inner(key)->text;
  return tree.text(key).trim("\"'");
}

Node *ScriptLowering::inner(TSNode node) {
  auto kids = tree.children(node);
  return kids.empty() ? nothing(node) : lower(kids.front());
}

Node *ScriptLowering::error(TSNode node) {
  // A stray `>` in the text of JSX is an error only to the grammar.
  if (tree.text(node).contains('(') || tree.text(node).size() > 200)
    builder.file.skipped.emplace_back(tree.line(node), "it has a syntax error");
  return list<Kind::Other>(node);
}

static StringRef unescape(Builder &builder, StringRef text) {
  if (!text.contains('\\'))
    return text;
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    unsigned code = 0;
    if (text[i] != '\\' || ++i == text.size()) {
      plain += text[std::min(i, text.size() - 1)];
    } else if (text[i] == 'u' &&
               !text.substr(i + 1, 4).getAsInteger(16, code)) {
      char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *end = bytes;
      if (llvm::ConvertCodePointToUTF8(code, end))
        plain.append(bytes, end);
      i += 4;
    } else {
      plain += StringRef("nrt").contains(text[i]) ? ' ' : text[i];
    }
  }
  return builder.save(plain);
}

Node *ScriptLowering::string(TSNode node) {
  StringRef text = tree.text(node).substr(1);
  text = text.take_front(text.size() - 1);
  return withMarkup(make(Kind::String, node, unescape(builder, text)));
}

Node *ScriptLowering::templateString(TSNode node) {
  SmallVector<Node *> parts;
  for (TSNode part : tree.children(node))
    parts.push_back(
        ParseTree::type(part) == "template_substitution"
            ? lower(part)
            : make(Kind::String, part, unescape(builder, tree.text(part))));
  if (parts.size() == 1 && parts[0]->is(Kind::String))
    return withMarkup(parts[0]);
  return withMarkup(make(Kind::Template, node, {}, parts));
}

Node *ScriptLowering::member(TSNode node) {
  Node *object = field(node, "object");
  TSNode name = ParseTree::field(node, "property");
  if (!ts_node_is_null(name))
    return make(Kind::Member, name, tree.text(name), object);
  Node *key = field(node, "index");
  if (key->is(Kind::String))
    return make(Kind::Member, node, key->text, object);
  return make(Kind::Index, node, {}, {object, key});
}

Node *ScriptLowering::call(TSNode node) {
  bool isNew = ParseTree::type(node) == "new_expression";
  TSNode callee = ParseTree::field(node, isNew ? "constructor" : "function");
  TSNode list = ParseTree::field(node, "arguments");
  SmallVector<Node *> kids{lower(callee)};
  if (ParseTree::type(list) == "arguments")
    kids.append(lowerChildren(list));
  else if (ParseTree::type(list) == "template_string")
    kids.push_back(lower(list));
  bool imports =
      ParseTree::type(callee) == "import" || kids[0]->is(Kind::Name, "require");
  if (imports && kids.size() == 2 && kids[1]->is(Kind::String))
    return make(Kind::Import, node, kids[1]->text);
  return handlerAttribute(compiledElement(
      builder.make(isNew ? Kind::New : Kind::Call, kids[0]->line, {}, kids)));
}

Node *ScriptLowering::binary(TSNode node) {
  if (ParseTree::type(node) == "sequence_expression") {
    auto kids = lowerChildren(node);
    Node *last = kids.empty() ? nothing(node) : kids.pop_back_val();
    return make(Kind::Binary, node, ",",
                {make(Kind::Other, node, {}, kids), last});
  }
  // A sum is flattened: HTML is concatenated from hundreds of strings.
  SmallVector<Node *> terms;
  TSNode left = node;
  for (; ParseTree::type(left) == "binary_expression" &&
         fieldText(left, "operator") == "+";
       left = ParseTree::field(left, "left"))
    terms.push_back(field(left, "right"));
  if (terms.empty())
    return make(Kind::Binary, node, fieldText(node, "operator"),
                {field(node, "left"), field(node, "right")});
  terms.push_back(lower(left));
  std::reverse(terms.begin(), terms.end());
  return withMarkup(make(Kind::Template, node, "+", terms));
}

Node *ScriptLowering::unary(TSNode node) {
  return make(Kind::Unary, node, fieldText(node, "operator"),
              field(node, "argument"));
}

Node *ScriptLowering::assign(TSNode node) {
  Node *target = field(node, "left");
  Node *value = field(node, "right");
  if (target->is(Kind::Member)) {
    const Node *object = target->kids[0];
    if (target->text == "exports" && object->is(Kind::Name, "module"))
      return make(Kind::Export, node, "*", value);
    if (object->lastName() == "exports")
      return make(Kind::Export, node, target->text, value);
  }
  return make(Kind::Assign, node, fieldText(node, "operator"), {target, value});
}

Node *ScriptLowering::array(TSNode node) {
  auto items = lowerChildren(node);
  // `const [, setBid] = useState()` skips the first item.
  if (tree.text(node).substr(1).ltrim().starts_with(","))
    items.insert(items.begin(), nothing(node));
  return make(Kind::Array, node, {}, items);
}

Node *ScriptLowering::pair(TSNode node) {
  StringRef key = keyOf(ParseTree::field(node, "key"));
  TSNode value = ParseTree::field(node, "value");
  if (key == "template" && ParseTree::type(value).ends_with("string") &&
      !tree.text(value).contains_insensitive("<script"))
    return builder.property(key, parseTemplate(builder,
                                               tree.text(value).trim("`'\""),
                                               tree.line(value)));
  return make(Kind::Property, node, key, lower(value));
}

Node *ScriptLowering::shorthand(TSNode node) {
  return builder.property(tree.text(node), leaf<Kind::Name>(node));
}

Node *ScriptLowering::shorthandDefault(TSNode node) {
  StringRef name = fieldText(node, "left");
  return builder.property(
      name, make(Kind::Default, node, {},
                 {make(Kind::Name, node, name), field(node, "right")}));
}

Node *ScriptLowering::switchStatement(TSNode node) {
  SmallVector<Node *> kids{field(node, "value")};
  for (TSNode arm : tree.children(ParseTree::field(node, "body"))) {
    auto parts = lowerChildren(arm);
    if (ParseTree::type(arm) != "switch_case" || parts.empty())
      parts.insert(parts.begin(), nothing(arm));
    kids.push_back(make(Kind::Case, arm, {}, parts));
  }
  return make(Kind::Switch, node, {}, kids);
}

Node *ScriptLowering::forEach(TSNode node) {
  Node *item =
      make(Kind::Index, node, {}, {field(node, "right"), nothing(node)});
  Node *variable = make(Kind::Declare, node, {}, {field(node, "left"), item});
  return make(Kind::Block, node, {}, {variable, field(node, "body")});
}

Node *parseScript(Builder &builder, StringRef text, Language language,
                  unsigned line) {
  ParseTree tree(text, language, line);
  if (tree.timedOut)
    builder.file.skipped.emplace_back(line, "it takes too long to parse");
  return ScriptLowering(builder, tree).lower(tree.root());
}

} // namespace vetsc::extract
