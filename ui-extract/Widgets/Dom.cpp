//===- Dom.cpp - Finds the elements that scripts select -------------------===//

#include "ui-extract/Widgets/Dom.h"

#include "llvm/ADT/StringExtras.h"

namespace vetsc::extract {

void Dom::addKeys(const Node *element, StringRef attribute, const Node *value) {
  auto add = [&](const llvm::Twine &key) {
    auto &entry = *byKey.try_emplace(key.str()).first;
    if (keys.insert({element, entry.first()}).second)
      entry.second.add(element);
  };
  if (!attribute.empty())
    add("[" + attribute + "]");
  for (const Value &given : evaluator.eval(value, nullptr)) {
    if (!given.isString())
      continue;
    if (attribute.empty())
      add(given.text.lower());
    else
      add("[" + attribute + "=" + given.text + "]");
    if (attribute == "id")
      add("#" + given.text);
    else if (attribute.starts_with("data"))
      add("[=" + given.text + "]");
    else if (attribute == "class")
      for (StringRef name : llvm::split(given.text, ' '))
        add("." + name.trim());
  }
}

void Dom::index() {
  byKey[""];
  const Program &program = evaluator.program;
  for (const Node *element : program.elements) {
    auto &entry = *byKey.try_emplace(element->text.lower()).first;
    entry.second.add(element);
    keys.insert({element, entry.first()});
    for (const Node *property : element->attributes()->kids)
      if (StringRef key = property->text;
          property->is(Kind::Property) &&
          (key.starts_with("data") ||
           llvm::is_contained({"id", "class", "name", "type", "form"}, key)))
        addKeys(element, key, property->kids[0]);
  }
  for (const Node *call : program.callsOf("createElement")) {
    addKeys(call, "", call->kid(1));
    for (StringRef key : {"id", "className", "type"})
      for (const Node *value : Nodes(evaluator.stored(call, key)))
        addKeys(call, attributeKey(key), value);
  }
  // `button.classList.add("bid")`.
  for (const Node *call : program.callsOf("add"))
    for (const Value &made : evaluator.eval(call->kids[0], nullptr))
      if (made.is(Sort::Query) && made.text.empty())
        for (const Node *name : call->arguments())
          addKeys(made.node, "class", name);
}

/// Splits `button.primary[name="x"]:hover` into keys of the index.
static SmallVector<std::string> simpleSelectors(StringRef compound) {
  SmallVector<std::string> parts;
  while (!compound.empty()) {
    size_t end = compound.front() == '[' ? compound.find(']') + 1
                                         : compound.find_first_of("#.[:", 1);
    StringRef part = compound.substr(0, end ? end : StringRef::npos);
    compound = compound.drop_front(part.size());
    auto [name, value] = part.trim("[]").split('=');
    if (part.front() != '[' && part.front() != ':')
      parts.push_back(part.str());
    else if (part.front() == '[' && !part.contains('='))
      parts.push_back("[" + attributeKey(name) + "]");
    else if (part.front() == '[')
      parts.push_back("[" + attributeKey(name) + "=" + value.trim("'\"").str() +
                      "]");
  }
  return parts;
}

bool Dom::matches(const Node *element, StringRef compound) {
  return llvm::all_of(simpleSelectors(compound), [&](StringRef key) {
    return keys.contains({element, key});
  });
}

Nodes Dom::select(StringRef selectors, const SourceFile *script) {
  if (byKey.empty())
    index();
  Nodes found;
  for (StringRef selector : llvm::split(selectors, ',')) {
    SmallVector<StringRef> steps;
    llvm::SplitString(selector, steps, " >");
    auto last = steps.empty() ? SmallVector<std::string>()
                              : simpleSelectors(steps.back());
    if (last.empty())
      continue;
    // Markup in a script is put into the page at a place that is not known.
    auto isInside = [&](const Node *element) {
      const Node *at = element;
      for (StringRef step : llvm::reverse(ArrayRef(steps).drop_back())) {
        do
          at = at->enclosing(Kind::Element);
        while (at && !matches(at, step));
        if (!at)
          return !element->is(Kind::Element) ||
                 element->enclosing(Kind::Markup);
      }
      return true;
    };
    auto candidates = byKey.find(last.back());
    if (candidates == byKey.end())
      continue;
    auto isMatch = [&](const Node *element) {
      return matches(element, steps.back()) && isInside(element);
    };
    Nodes near = evaluator.program.near(candidates->second, script);
    llvm::copy_if(llvm::any_of(near, isMatch) ? near : candidates->second.all,
                  std::back_inserter(found), isMatch);
  }
  return found;
}

/// The outermost element of an HTML string, within those that a parser adds.
static const Node *firstElement(const Node *markup) {
  const Node *first = nullptr;
  markup->walk([&](const Node *node) {
    if (!first && node->is(Kind::Element) &&
        !llvm::is_contained({"html", "head", "body"}, node->text))
      first = node;
    return !first;
  });
  return first;
}

Nodes Dom::elementsOf(Term term) {
  Nodes found;
  for (const Value &value : evaluator.eval(term)) {
    // A browser makes each id a global.
    if (value.is(Sort::Library) && term.node->is(Kind::Name))
      found.append(select(("#" + value.text).str(), term.node->file));
    if (!value.is(Sort::Query))
      continue;
    const Node *argument = value.node->kid(1);
    if (!value.text.empty())
      found.append(select(value.text, value.node->file));
    else if (!argument || !argument->is(Kind::Markup))
      found.push_back(value.node);
    else if (const Node *element = firstElement(argument))
      found.push_back(element);
  }
  return found;
}

ArrayRef<const Node *> Dom::assignedTexts(const Node *element) {
  if (!texts) {
    texts.emplace();
    auto add = [&](const Node *object, const Node *text) {
      if (object && text)
        for (const Node *target : elementsOf({object}))
          (*texts)[target].push_back(text);
    };
    const Program &program = evaluator.program;
    for (StringRef name : {"textContent", "innerText", "innerHTML", "value"})
      for (const Store &store : program.storesTo(name))
        add(store.object, store.value);
    for (StringRef name : {"text", "html", "val", "append"})
      for (const Node *call : program.callsOf(name))
        add(call->kids[0]->kid(0), call->kid(1));
    for (const Node *call : program.callsOf("appendChild"))
      if (const Node *child = call->kid(1);
          child && child->is(Kind::Call) &&
          child->calleeName() == "createTextNode")
        add(call->kids[0]->kid(0), child->kid(1));
    // `$("<button>", {text: "Bid"})`.
    for (const Node *call : program.callsOf("$"))
      if (call->kid(2))
        add(call, call->kids[2]->property("text"));
  }
  auto entry = texts->find(element);
  return entry == texts->end() ? ArrayRef<const Node *>() : entry->second;
}

} // namespace vetsc::extract
