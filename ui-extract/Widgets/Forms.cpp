//===- Forms.cpp - Fields, their labels, and the headings around a control ===//

#include "ui-extract/Widgets/Forms.h"

#include "ui-extract/Meaning/Lexicon.h"
#include "ui-extract/Widgets/Uses.h"

namespace vetsc::extract {

static constexpr size_t maxLabels = 8, maxHeadings = 3;
/// How many siblings before an element are searched for its heading.
static constexpr size_t maxSiblings = 40;
/// How many variables and parameters may lie between a field and an argument.
static constexpr unsigned maxHops = 8;

bool isButton(const Node *element) {
  if (isTag(element, {"input"}))
    return llvm::is_contained({"submit", "button", "image"},
                              element->plainAttribute("type"));
  return isTag(element, {"button", "btn"}) ||
         element->text.starts_with("Button") ||
         element->plainAttribute("type") == "submit";
}

bool isField(const Node *element) {
  return !isButton(element) &&
         (element->attribute("model") ||
          isTag(element, {"input", "select", "textarea", "field", "picker",
                          "form.control", "inputnumber"}));
}

static bool isHeading(const Node *element) {
  auto isLevel = [](StringRef tag) {
    return tag.size() == 2 && tag[0] == 'h' && tag[1] >= '1' && tag[1] <= '6';
  };
  StringRef classes = element->plainAttribute("class");
  return isLevel(element->text) ||
         isLevel(element->plainAttribute("variant")) ||
         (element->text != "title" && element->text != "header" &&
          isTag(element, {"legend", "title", "heading", "header"})) ||
         classes.contains("title") || classes.contains("heading") ||
         classes.contains("card-header");
}

Forms::Forms(Evaluator &evaluator, Dom &dom, TextReader &reader)
    : evaluator(evaluator), dom(dom), reader(reader) {
  for (const Node *element : evaluator.program.elements) {
    if (element->text == "title") {
      titles.try_emplace(element->file, element);
      titles.try_emplace(nullptr, element);
    } else if (StringRef id = element->plainAttribute("for"); !id.empty()) {
      // Forms that were put together by copying repeat their ids.
      if (auto [entry, isNew] =
              labels.try_emplace({element->file, id}, element);
          !isNew)
        entry->second = nullptr;
    } else if (isField(element)) {
      indexField(element);
    }
  }
}

/// The child of `parent` that holds `node`, and the children before it.
static ArrayRef<Node *> contentBefore(const Node *parent, const Node *node) {
  while (node && node->parent != parent)
    node = node->parent;
  if (!node || node->position() < 2)
    return {};
  return parent->content()
      .take_front(node->position() - 2)
      .take_back(maxSiblings);
}

std::string Forms::labelOf(Term field) {
  auto [node, env] = field;
  std::string label =
      reader.attribute(field, {"label", "labelname", "arialabel"});
  if (label.empty())
    label = reader.text(
        {labels.lookup({node->file, node->plainAttribute("id")}), env});
  // Otherwise it is what stands just before the field, or around it.
  for (unsigned level = 0; label.empty() && level < 3; ++level) {
    const Node *parent = node->enclosing(Kind::Element);
    if (!parent)
      break;
    if (label = reader.attribute({parent, env}, {"label"}); !label.empty())
      break;
    const Node *before = nullptr;
    for (const Node *sibling : contentBefore(parent, node))
      if (!sibling->is(Kind::Element, "br") &&
          !(sibling->is(Kind::String) && sibling->text.trim().empty()))
        before = sibling;
    if (before) {
      bool isControl = false;
      before->walk([&](const Node *part) {
        isControl |= part->is(Kind::Element) &&
                     (isField(part) || isButton(part) || isHeading(part));
        return !isControl;
      });
      label = isControl ? "" : reader.text({before, env});
      break;
    }
    node = parent;
  }
  if (label.empty())
    label = reader.attribute(field, {"placeholder", "title"});
  if (label.empty())
    label = splitIdentifier(
        reader.attribute(field, {"name", "formcontrolname", "id"}));
  return label;
}

std::string Forms::headingBefore(Term element, Term parent) {
  if (!parent.node->kids[0]->is(Kind::Other))
    if (std::string title =
            reader.attribute(parent, {"title", "header", "heading"});
        !title.empty())
      return title;
  for (const Node *sibling :
       llvm::reverse(contentBefore(parent.node, element.node))) {
    const Node *heading = nullptr;
    bool hasButton = false;
    sibling->walk([&](const Node *node) {
      if (!node->is(Kind::Element))
        return true;
      hasButton |= isButton(node);
      if (!isHeading(node))
        return !hasButton;
      heading = heading ? heading : node;
      return false;
    });
    // A block with a button of its own keeps its heading to itself.
    if (heading && !hasButton)
      return reader.text({heading, parent.env});
  }
  return {};
}

std::vector<std::string> Forms::contextOf(Term control) {
  std::vector<std::string> context, headings;
  auto add = [](std::vector<std::string> &lines, std::string line) {
    if (!line.empty() && !llvm::is_contained(lines, line))
      lines.push_back(std::move(line));
  };
  bool inForm = true;
  for (Term inner = control, outer = parentOf(inner);
       outer.node && headings.size() < maxHeadings;
       inner = outer, outer = parentOf(inner)) {
    // So long a list of siblings is a page, and no form.
    if (inForm && outer.node->content().size() <= 4 * maxSiblings) {
      std::vector<Term> own;
      bool passed = false;
      // A button ends a group of fields, unless no field follows it.
      bool ended = false;
      forEachInside(evaluator, outer, [&](Term part) {
        passed |= part.node == inner.node && !own.empty();
        if (isField(part.node) && !passed) {
          if (std::exchange(ended, false))
            own.clear();
          own.push_back(part);
        }
        ended |= isButton(part.node) || isHeading(part.node);
        return !isField(part.node);
      });
      for (Term field : ArrayRef(own).take_front(maxLabels))
        add(context, labelOf(field));
    }
    add(headings, headingBefore(inner, outer));
    inForm &=
        context.empty() && headings.empty() && !isTag(outer.node, {"form"});
  }
  for (std::string &heading : headings)
    add(context, std::move(heading));
  const Node *title = titles.lookup(control.node->file);
  add(context, reader.text({title ? title : titles.lookup(nullptr)}));
  return context;
}

void Forms::indexField(const Node *field) {
  auto bind = [&](StringRef name) {
    if (!name.empty() && !isBuiltinName(name))
      fields.try_emplace({field->file, name}, field);
  };
  for (const Node *entry : field->attributes()->kids) {
    const Node *value = entry->kid(0);
    StringRef key = entry->text;
    if (entry->is(Kind::Spread) && value->is(Kind::Call) && value->kid(1))
      bind(value->kids[1]->text); // `{...register("end")}`
    else if (key.starts_with("#"))
      bind(key.drop_front());
    else if (llvm::is_contained({"model", "value", "selected", "name",
                                 "formcontrolname", "formcontrol", "ref",
                                 "inputref", "id"},
                                key))
      bind(value->text);
    if (key != "onchange" && key != "oninput" && key != "ref")
      continue;
    // What the handler sets: `setEnd(...)`, `{end: ...}` or `this.end = ...`.
    value->walk([&](const Node *node) {
      if (node->is(Kind::Name) && node->text.starts_with("set"))
        bind(node->text);
      else if (node->is(Kind::Property))
        bind(node->text);
      else if (node->is(Kind::Assign))
        bind(node->kids[0]->lastName());
      return true;
    });
  }
}

const Node *Forms::fieldNamed(StringRef name, const SourceFile *file) const {
  return fields.lookup({file, name});
}

/// Walks back from an expression through its operands, variables and callers.
const Node *Forms::trace(Term term, const Node *control, unsigned hops) {
  auto [node, env] = term;
  if (!node || hops > maxHops || node->is(Kind::Function) ||
      !traced.insert(node).second)
    return nullptr;
  if (node->is(Kind::Name) || node->is(Kind::Member) || node->is(Kind::Call))
    for (const Node *element : dom.elementsOf(term))
      if (element->is(Kind::Element) && isField(element))
        return element;
  // What a contract answers is not what was typed.
  if (node->is(Kind::Call) &&
      evaluator.eval(node->kids[0], env).has(Sort::Method))
    return nullptr;
  bool isKey = node->is(Kind::String) && node->parent->is(Kind::Call);
  if (StringRef name = isKey ? node->text : node->lastName(); !name.empty())
    for (const SourceFile *file : {node->file, control->file})
      if (const Node *field = fieldNamed(name, file))
        return field;
  for (const Node *kid : llvm::reverse(node->kids))
    if (const Node *field = trace({kid, env}, control, hops))
      return field;
  if (node->is(Kind::Call))
    for (const Value &callee : evaluator.eval(node->kids[0], env))
      if (callee.is(Sort::Function))
        if (const Node *field =
                trace({callee.node->kids[1], evaluator.enter(callee, term)},
                      control, hops + 2))
          return field;

  const Binding *binding =
      node->is(Kind::Name) ? evaluator.program.bindingOf(node) : nullptr;
  for (const Node *target : binding ? binding->targets : Nodes()) {
    const Node *definition = definitionOf(target);
    SmallVector<Term, 1> sources{{definition->kid(1), env}};
    if (definition->is(Kind::Array)) {
      const Node *pattern = target;
      while (pattern->parent != definition)
        pattern = pattern->parent;
      sources =
          evaluator.passedFor(definition->parent, pattern->position(), env);
    }
    // `const [end, setEnd] = useState()`.
    if (target->parent->is(Kind::Array) && target->parent != definition)
      sources.push_back({target->parent->kid(1), env});
    for (Term source : sources) {
      // Of an object that is taken apart, only this member counts.
      if (target->parent->is(Kind::Property)) {
        auto entries =
            evaluator.entries(evaluator.eval(source), target->parent->text);
        source = entries.empty() ? Term() : entries[0];
      }
      if (const Node *field = trace(source, control, hops + 1))
        return field;
    }
  }
  return nullptr;
}

std::string Forms::fieldOf(Term argument, const Node *control) {
  traced.clear();
  const Node *field = trace(argument, control, 0);
  return field ? labelOf({field}) : "";
}

} // namespace vetsc::extract
