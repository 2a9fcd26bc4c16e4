//===- Members.cpp - Evaluates members of objects, modules and props ------===//

#include "ui-extract/Flow/Evaluator.h"

#include "llvm/ADT/StringExtras.h"

namespace vetsc::extract {

/// With more namesakes than this, only those in the same file are believed.
static constexpr size_t maxNamesakes = 24;

bool isBuiltinName(StringRef name) {
  static const llvm::StringSet<> names = [] {
    llvm::StringSet<> set;
    set.insert_range(llvm::split(
        "abi apply at bind call catch concat current data default entries "
        "error "
        "every filter finally find forEach includes indexOf join keys length "
        "log "
        "map name next on once pop preventDefault props push reduce replace "
        "setState slice some sort splice split state target then toString trim "
        "type value values wait",
        ' '));
    return set;
  }();
  return names.contains(name);
}

static bool isEventProp(StringRef name) {
  return name.size() > 2 && name.starts_with("on") && llvm::isUpper(name[2]);
}

Values Evaluator::member(const Values &objects, StringRef name,
                         const Node *at) {
  if (objects.has(Sort::Ref) && (name == "value" || name == "current"))
    return objects;
  Values values;
  for (const Value &object : objects)
    values.add(memberOf(object, name, at));
  // A guess is only for where nothing better was found.
  auto isFound = [](const Value &value) {
    return value.isCallable() || value.is(Sort::Setter) ||
           value.is(Sort::Emit) ||
           ((value.is(Sort::Contract) || value.is(Sort::Method)) &&
            !value.guessed);
  };
  if (values.has(Sort::Unknown) && name != "send" &&
      llvm::none_of(values, isFound))
    values.add(byName(name, at));
  return values;
}

Values Evaluator::memberOf(const Value &object, StringRef name,
                           const Node *at) {
  Value unknown{Sort::Unknown, at, nullptr, name};
  if (name == "$emit")
    return Value{Sort::Emit, componentAround(at), object.env};
  if (name == "@instance")
    return object.is(Sort::Class) ? object.with(Sort::Instance) : object;
  switch (object.sort) {
  case Sort::Window:
    return global(name, at);
  case Sort::Module: {
    Values values = exported(object.node->file, name);
    return values.empty() ? unknown : values;
  }
  case Sort::Props: {
    Values values = prop(object.node, object.env, name);
    values.add(connectedProp(object.node, name));
    return values.empty() && !isEventProp(name) ? unknown : values;
  }
  case Sort::Object:
  case Sort::Class:
  case Sort::Instance:
  case Sort::Function: {
    if (object.is(Sort::Instance) && name == "props")
      return object.with(Sort::Props);
    Values values = ownMember(object, name);
    return values.empty() ? unknown : values;
  }
  case Sort::Context:
  case Sort::State:
  case Sort::Query:
    return object;
  case Sort::Constant:
  case Sort::Ref:
  case Sort::Date:
  case Sort::Millis:
  case Sort::Seconds:
    return {};
  default:
    return clientMember(object, name, at);
  }
}

ArrayRef<const Node *> Evaluator::stored(const Node *origin, StringRef name) {
  auto file = [&](const Node *object, const Node *value) {
    if (filed.insert({object, value}).second)
      storesByOrigin[{object, name}].push_back(value);
  };
  if (program.storesTo(name).empty())
    return {};
  if (Progress &progress = resolvedStores[name]; isDue(progress))
    progress.isFinal = attempt([&] {
      for (const Store &store : program.storesTo(name)) {
        // `setState` writes the state of the class around it.
        if (!store.object)
          file(store.value->enclosing(Kind::Class), store.value);
        for (const Value &object : eval(store.object, nullptr))
          if (object.node && !object.is(Sort::Constant))
            file(object.node, store.value);
      }
    });
  auto entry = storesByOrigin.find({origin, name});
  return entry == storesByOrigin.end() ? ArrayRef<const Node *>()
                                       : entry->second;
}

Values Evaluator::ownMember(const Value &object, StringRef name) {
  Link link(*this, object.node, name);
  Values values;
  if (!link.isNew)
    return values;
  const Node *node = object.node;
  for (const Node *entry : node->kids)
    if (entry->is(Kind::Property, name))
      for (const Value &value : eval(entry->kids[0], object.env))
        values.add(entry->isGetter && value.is(Sort::Function) ? result(value)
                                                               : value);
  for (const Node *value : Nodes(stored(node, name)))
    values.add(eval(value, object.env));
  if (const Node *type = node->enclosing(Kind::Class);
      type && (node->parent->is(Kind::Property, "state") ||
               (node->parent->is(Kind::Assign) &&
                node->parent->kids[0]->lastName() == "state"))) {
    for (const Node *value : Nodes(stored(type, name)))
      values.add(eval(value, object.env));
    values.add(Value{Sort::State, type});
  }
  if (!values.empty())
    return values;
  for (const Node *entry : node->kids) {
    if (!entry->is(Kind::Spread))
      continue;
    // Vuex's `...mapActions({stop: "cancelLot"})`.
    if (const Node *call = entry->kids[0];
        call->is(Kind::Call) && call->calleeName() == "mapActions")
      if (const Node *action = call->kids.back()->property(name))
        return byName(action->text.substr(action->text.rfind('/') + 1), entry);
    for (const Value &base : eval(entry, object.env))
      if (base.node != node)
        values.add(memberOf(base, name, entry));
  }
  return values.empty() && node->is(Kind::Object) ? section(object, name)
                                                  : values;
}

/// A member of a Vue component or a Pinia store, which its options sort into
/// sections.
Values Evaluator::section(const Value &options, StringRef name) {
  Values values;
  bool takesProps = false;
  for (const Node *entry : options.node->kids) {
    StringRef key = entry->text;
    takesProps |= key == "props";
    bool isComputed = key == "computed" || key == "getters";
    if (!entry->is(Kind::Property) ||
        !(isComputed ||
          llvm::is_contained(
              {"methods", "actions", "data", "state", "setup", "mixins"}, key)))
      continue;
    Values parts;
    for (const Value &part : eval(entry->kids[0], options.env))
      parts.add(part.is(Sort::Function) ? result(part) : part);
    for (const Value &part :
         key == "mixins" ? item(parts, std::nullopt) : parts)
      if (part.is(Sort::Object) && part.node != options.node)
        for (const Value &value : ownMember(part, name))
          values.add(isComputed && value.is(Sort::Function) ? result(value)
                                                            : value);
    // Data changes with what the user types.
    if (key == "data" && !values.empty())
      values.add(Value{Sort::State, options.node});
  }
  if (values.empty() && takesProps)
    return prop(componentAround(options.node->kids[0]), options.env, name);
  return values;
}

Values Evaluator::exported(const SourceFile *file, StringRef name) {
  Link link(*this, file, name);
  if (!link.isNew)
    return {};
  if (file->isComponent() && name == "default")
    return eval(file->root, nullptr);
  Values values;
  for (const Node *entry : program.exportsOf(file))
    if (entry->text == name)
      values.add(eval(entry->kids[0], nullptr));
  if (!values.empty())
    return values;
  for (const Node *entry : program.exportsOf(file)) {
    if (entry->text != "*")
      continue;
    for (const Value &whole : eval(entry->kids[0], nullptr)) {
      if (whole.is(Sort::Module))
        values.add(exported(whole.node->file, name));
      else if (name == "default")
        values.add(whole);
      else if (!whole.is(Sort::Library))
        values.add(memberOf(whole, name, entry));
    }
  }
  return values;
}

Values Evaluator::prop(const Node *component, const Frame *env,
                       StringRef name) {
  std::string key = attributeKey(name);
  Values values;
  auto read = [&](const Node *site, const Frame *caller) {
    if (!site->is(Kind::Element))
      return;
    if (key == "children" && !site->content().empty())
      return values.add(Value{Sort::Element, site, caller, "children"});
    if (const Node *value = site->attribute(key)) {
      propsRead.insert(value);
      return values.add(eval(value, caller));
    }
    Link link(*this, site, name);
    for (const Node *entry : site->attributes()->kids)
      if (entry->is(Kind::Spread) && link.isNew)
        for (const Value &object : eval(entry, caller))
          values.add(memberOf(object, name, entry));
  };
  if (const Frame *frame = frameOf(component, env))
    read(frame->site, frame->caller);
  else
    for (const Node *site :
         Nodes(sitesOf(component).take_front(maxNamesakes * 4)))
      read(site, nullptr);
  return values;
}

Values Evaluator::byName(StringRef name, const Node *at) {
  if (isBuiltinName(name) || isEventProp(name))
    return {};
  auto properties = program.propertiesNamed(name);
  auto stores = program.storesTo(name);
  bool crowded = properties.size() + stores.size() > maxNamesakes;
  Values values;
  auto consider = [&](const Node *node) {
    if (crowded && node->file != at->file)
      return;
    for (const Value &value : eval(node, nullptr))
      if (value.isCallable() || value.is(Sort::Contract) ||
          value.is(Sort::Setter) || value.is(Sort::Instance) ||
          value.is(Sort::Object))
        values.add(value);
  };
  for (const Node *property : properties.take_front(maxNamesakes * 16))
    consider(property->kids[0]);
  for (const Store &store : stores.take_front(maxNamesakes * 16))
    consider(store.value);
  return values;
}

SmallVector<Term, 1> Evaluator::entries(const Values &objects, StringRef key) {
  SmallVector<Term, 1> terms;
  for (const Value &object : objects) {
    if (!object.is(Sort::Request) && !object.is(Sort::Object))
      continue;
    Link link(*this, object.node, key);
    if (!link.isNew)
      continue;
    if (object.is(Sort::Request))
      terms.append(entries(eval(object.node->kid(1), object.env), key));
    if (!object.is(Sort::Object))
      continue;
    if (const Node *value = object.node->property(key)) {
      terms.push_back({value, object.env});
      continue;
    }
    for (const Node *entry : object.node->kids)
      if (entry->is(Kind::Spread))
        terms.append(entries(eval(entry, object.env), key));
  }
  return terms;
}

Values Evaluator::option(const Values &objects, StringRef key) {
  Values values;
  for (Term term : entries(objects, key))
    values.add(eval(term));
  return values;
}

Values Evaluator::index(const Node *node, const Frame *env) {
  Values objects = eval(node->kids[0], env), values;
  Values keys = eval(node->kids[1], env);
  for (const Value &key : keys) {
    size_t position = 0;
    if (key.isString() && !key.guessed)
      values.add(member(objects, key.text, node));
    else if (keys.size() == 1 && key.is(Sort::Constant) &&
             !key.text.getAsInteger(10, position))
      values.add(item(objects, position));
    else if (!key.is(Sort::State))
      values.add(item(objects, std::nullopt));
  }
  return values;
}

/// An item of a list, or any of them. A list that is not a literal, such as the
/// result of `map`, is represented by its items.
Values Evaluator::item(const Values &lists, std::optional<size_t> position) {
  Values values;
  for (const Value &list : lists) {
    if (list.is(Sort::Hook)) {
      values.add(position == 0u ? stateOf(list) : list.with(Sort::Setter));
    } else if (list.is(Sort::Contract)) {
      values.add(position ? list : list.with(Sort::Method));
    } else if (list.is(Sort::Object) &&
               (list.node->is(Kind::Array) || !position)) {
      for (auto [i, entry] : llvm::enumerate(list.node->kids))
        if (!position || i == *position)
          values.add(eval(entry->is(Kind::Property) ? entry->kids[0] : entry,
                          list.env));
      if (list.node->kids.empty())
        values.add(Value{Sort::Unknown, list.node});
    } else {
      values.add(list.is(Sort::Unknown) ? list.with(Sort::Unknown) : list);
    }
  }
  return values;
}

} // namespace vetsc::extract
