//===- Directives.cpp - Lowers the attributes of every template language --===//

#include "ui-extract/Syntax/Markup.h"
#include "ui-extract/Syntax/Parse.h"

#include "llvm/ADT/StringExtras.h"

namespace vetsc::extract {

namespace {
enum class Role { Event, Bound, Model, Repeat, If, Else, Content };

struct Directive {
  StringRef spelling;
  Role role;
  /// The rest of the attribute's name says which event or property it is.
  bool isPrefix = false;
  StringRef subject = {};
};
} // namespace

static constexpr Directive directives[] = {
    // Vue and Alpine.
    {"@", Role::Event, true},
    {"v-on:", Role::Event, true},
    {"x-on:", Role::Event, true},
    {":", Role::Bound, true},
    {"v-bind:", Role::Bound, true},
    {"v-model", Role::Model, true},
    {"x-model", Role::Model, true},
    {"v-for", Role::Repeat},
    {"v-if", Role::If},
    {"v-show", Role::If},
    {"v-else", Role::Else, true},
    {"v-text", Role::Content},
    // Angular.
    {"[(", Role::Model, true},
    {"(ngSubmit)", Role::Event, false, "submit"},
    {"(", Role::Event, true},
    {"[attr.", Role::Bound, true},
    {"[", Role::Bound, true},
    {"*ngFor", Role::Repeat},
    {"*ngIf", Role::If},
    // AngularJS.
    {"ng-click", Role::Event, false, "click"},
    {"data-ng-click", Role::Event, false, "click"},
    {"ng-submit", Role::Event, false, "submit"},
    {"ng-change", Role::Event, false, "change"},
    {"ng-model", Role::Model},
    {"ng-repeat", Role::Repeat},
    {"ng-bind", Role::Content},
    // Svelte, then HTML's own handlers.
    {"on:", Role::Event, true},
    {"bind:", Role::Model, true},
    {"on", Role::Event, true},
};

static std::optional<Directive> directiveOf(StringRef name) {
  for (Directive directive : directives) {
    if (directive.isPrefix ? !name.consume_front(directive.spelling)
                           : !name.equals_insensitive(directive.spelling))
      continue;
    // What follows the subject are modifiers, such as `.prevent`.
    if (directive.isPrefix)
      directive.subject = name.substr(0, name.find_first_of(".|)]"));
    return directive;
  }
  return std::nullopt;
}

Node *MarkupBuilder::tooDeep(unsigned line) {
  builder.file.skipped.emplace_back(line, "it is nested too deeply");
  return builder.make(Kind::Other, line);
}

Node *MarkupBuilder::statements(StringRef code, unsigned line) {
  // Template languages are near JavaScript, and the rest is not an error.
  size_t errors = builder.file.skipped.size();
  Node *program = parseScript(builder, builder.save(code), Language::Ts, line);
  builder.file.skipped.resize(errors);
  program->walk([](const Node *node) {
    for (Node *kid : node->kids)
      kid->inTemplate = true;
    return true;
  });
  return program;
}

Node *MarkupBuilder::expression(StringRef code, unsigned line) {
  if (code.trim().empty())
    return builder.make(Kind::Other, line);
  Node *program = statements(("(" + code + ")").str(), line);
  return program->kids.size() == 1 ? program->kids[0] : program;
}

/// A copy of an expression that a string holds, to stand in its element too.
static Node *copy(Builder &builder, const Node *node) {
  if (node->is(Kind::Function) || node->is(Kind::Markup))
    return builder.make(Kind::Other, node->line);
  SmallVector<Node *> kids;
  for (const Node *kid : node->kids)
    kids.push_back(copy(builder, kid));
  return builder.make(node->kind, node->line, node->text, kids);
}

Node *MarkupBuilder::interpolated(StringRef text, unsigned line) {
  SmallVector<Node *> parts;
  markup.split(
      text,
      [&](StringRef plain) {
        parts.push_back(builder.make(Kind::String, line, builder.save(plain)));
      },
      [&](const HoledMarkup::Hole &hole) {
        parts.push_back(hole.expression ? copy(builder, hole.expression)
                                        : expression(hole.code, line));
      });
  if (parts.size() == 1)
    return parts[0];
  return builder.make(parts.empty() ? Kind::String : Kind::Template, line, {},
                      parts);
}

/// A directive's code, which Svelte puts in braces.
StringRef MarkupBuilder::codeOf(const Attribute &attribute) const {
  StringRef code = attribute.value;
  if (builder.file.language == Language::Svelte)
    markup.split(
        code, [](StringRef) {},
        [&](const HoledMarkup::Hole &hole) { code = hole.code; });
  return code;
}

Node *MarkupBuilder::handler(const Attribute &attribute) {
  StringRef code = codeOf(attribute).trim();
  code.consume_front("javascript:");
  if (builder.file.language == Language::Svelte)
    return expression(code, attribute.line);
  Node *body = statements(code, attribute.line);
  // Vue takes a function as well as a statement. HTML does not.
  if (body->kids.size() == 1 && !attribute.name.starts_with("on") &&
      llvm::is_contained({Kind::Name, Kind::Member, Kind::Function},
                         body->kids[0]->kind))
    return body->kids[0];
  return builder.arrow({}, body);
}

/// `item in list`, `let item of list` or `list as item`, as a call of `map`.
Node *MarkupBuilder::repeated(Node *element, StringRef code) {
  code = code.split(';').first.split(" track by").first.trim();
  code.consume_front("let ");
  auto [item, list] = code.split(code.contains(" of ") ? " of " : " in ");
  if (builder.file.language == Language::Svelte) {
    std::tie(list, item) = code.split(" as ");
    item = item.split('(').first;
  }
  Node *callback =
      expression(("(" + item.trim("() ") + ") => 0").str(), element->line);
  if (!callback->is(Kind::Function))
    return element;
  return builder.make(
      Kind::Call, element->line, {},
      {builder.member(expression(list, element->line), "map"),
       builder.arrow(callback->kids[0]->kids, builder.returning(element))});
}

/// The property that an attribute sets, or null for control flow.
Node *MarkupBuilder::lowerAttribute(const Attribute &attribute) {
  auto property = [&](const llvm::Twine &name, Node *value) {
    return builder.property(builder.save(attributeKey(name.str())), value);
  };
  std::optional<Directive> directive = directiveOf(attribute.name);
  if (!directive) {
    if ((attribute.name == "href" || attribute.name == "action") &&
        attribute.value.starts_with("javascript:") &&
        !attribute.value.contains("void") && attribute.value.contains('('))
      return property(attribute.name == "href" ? "onclick" : "onsubmit",
                      handler(attribute));
    // Knockout's `click: bid, text: name`.
    if (attribute.name == "data-bind") {
      Node *bindings =
          expression(("{" + attribute.value + "}").str(), attribute.line);
      for (Node *entry : bindings->kids)
        if (entry->is(Kind::Property, "click") ||
            entry->is(Kind::Property, "submit"))
          return property("on" + entry->text, entry->kids[0]);
    }
    // Svelte's `{name}` is short for `name={name}`.
    Node *name = interpolated(attribute.name, attribute.line);
    if (name->is(Kind::Name))
      return property(name->text, name);
    return property(attribute.name,
                    interpolated(attribute.value, attribute.line));
  }
  switch (directive->role) {
  case Role::Event:
    if (!attribute.value.empty())
      return property("on" + directive->subject, handler(attribute));
    // Svelte forwards an event that has no handler.
    if (builder.file.language != Language::Svelte)
      return nullptr;
    return property("on" + directive->subject,
                    builder.member(builder.call("$props", attribute.line),
                                   builder.save("on" + directive->subject)));
  case Role::Bound:
    if (directive->subject == "style" || directive->subject == "key")
      return nullptr;
    return property(directive->subject,
                    expression(codeOf(attribute), attribute.line));
  case Role::Model:
    return property("model",
                    expression(attribute.value.empty() ? directive->subject
                                                       : codeOf(attribute),
                               attribute.line));
  case Role::Content:
    return property("children", expression(codeOf(attribute), attribute.line));
  default:
    return nullptr;
  }
}

/// The last of a chain of conditional siblings, if it still lacks its `else`.
static Node *openChoice(SmallVector<Node *> &siblings) {
  Node *last = siblings.empty() ? nullptr : siblings.back();
  // Each link nests deeper, so a very long chain is broken up.
  for (unsigned links = 0; last && last->is(Kind::Choice) && links < 8;
       ++links) {
    if (last->kids.size() == 2)
      return last;
    last = last->kids[2];
  }
  return nullptr;
}

void MarkupBuilder::addElement(SmallVector<Node *> &siblings, StringRef tag,
                               unsigned line, ArrayRef<Attribute> attributes,
                               ArrayRef<Node *> content) {
  SmallVector<Node *> properties;
  for (const Attribute &attribute : attributes)
    if (Node *property = lowerAttribute(attribute))
      properties.push_back(property);

  tag = builder.save(tag);
  bool mayBeComponent = llvm::isUpper(tag.front()) || tag.contains('-');
  Node *name =
      builder.make(mayBeComponent ? Kind::Name : Kind::Other, line, tag);
  Node *node = builder.element(name, tag, properties, content);
  for (const Attribute &attribute : attributes) {
    std::optional<Directive> directive = directiveOf(attribute.name);
    if (directive && directive->role == Role::Repeat)
      node = repeated(node, codeOf(attribute));
    if (!directive ||
        (directive->role != Role::If && directive->role != Role::Else))
      continue;
    node = builder.make(Kind::Choice, line, {},
                        {builder.make(Kind::Other, line), node});
    Node *before = openChoice(siblings);
    if (directive->role == Role::Else && before)
      return builder.append(before, node);
  }
  siblings.push_back(node);
}

void MarkupBuilder::addText(SmallVector<Node *> &siblings, StringRef text,
                            unsigned line) {
  // Angular's `@if (...) {` and `}` are text to an HTML parser.
  SmallVector<StringRef> lines;
  for (StringRef row : llvm::split(text, '\n'))
    if (row = row.trim(); !row.empty() && row != "}" &&
                          !(row.contains('@') && row.ends_with("{")))
      lines.push_back(row);
  if (!lines.empty())
    siblings.push_back(interpolated(" " + llvm::join(lines, " ") + " ", line));
}

void MarkupBuilder::addScript(SmallVector<Node *> &siblings,
                              ArrayRef<Attribute> attributes, StringRef code,
                              unsigned line) {
  Language language = Language::Js;
  for (auto [name, value, _] : attributes) {
    if (name == "src")
      builder.file.loads.push_back(builder.save(value));
    else if (name == "lang" && value.starts_with("t"))
      language = value == "tsx" ? Language::Tsx : Language::Ts;
    else if (name == "type" && value.contains("json"))
      return;
    else if (name == "type" &&
             (value.contains("template") || value.contains("html")))
      return siblings.push_back(
          parseTemplate(builder, builder.save(code), line));
  }
  siblings.push_back(parseScript(builder, builder.save(code), language, line));
}

} // namespace vetsc::extract
