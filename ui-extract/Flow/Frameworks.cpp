//===- Frameworks.cpp - What frameworks and the DOM return ----------------===//

#include "ui-extract/Flow/Evaluator.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace vetsc::extract {

namespace {
enum class Returns {
  Argument, ///< Its first argument, as far as the analysis cares.
  Result,   ///< What its callback returns.
  Ref,
  StatePair,
  Context,
  Provided,
  Store,
  Instance,
  Props,
  Emit,
  Lazy,
  Promise,
  Json,
  Query,
  Translation,
  Date,
  Mutation,
};
} // namespace

static std::optional<Returns> behaviourOf(StringRef name) {
  static const llvm::StringMap<Returns> table = [] {
    llvm::StringMap<Returns> map;
    auto add = [&](Returns what, StringRef names) {
      for (StringRef entry : llvm::split(names, ' '))
        map[entry] = what;
    };
    add(Returns::Argument,
        "reactive shallowReactive readonly markRaw toRaw toRefs storeToRefs "
        "unref "
        "defineComponent extend withDefaults $state $derived freeze resolve "
        "parseAbi Number String BigInt parseInt parseFloat floor round ceil "
        "trunc "
        "from toBN BN BigNumber toBigInt toHex parse stringify "
        "resolveMethod bindActionCreators _v createTextVNode toDisplayString");
    add(Returns::Result, "useMemo computed");
    add(Returns::Ref, "ref shallowRef useRef");
    add(Returns::StatePair, "useState createSignal");
    add(Returns::Context, "createContext");
    add(Returns::Provided, "useContext use");
    add(Returns::Store, "defineStore");
    add(Returns::Instance, "inject");
    add(Returns::Props, "defineProps $props");
    add(Returns::Emit, "defineEmits createEventDispatcher");
    add(Returns::Lazy, "lazy dynamic defineAsyncComponent");
    add(Returns::Promise, "Promise");
    add(Returns::Json, "fetch getJSON");
    add(Returns::Query,
        "$ jQuery getElementById querySelector querySelectorAll "
        "getElementsByClassName getElementsByTagName "
        "getElementsByName createElement");
    add(Returns::Translation,
        "t $t $_ _ __ $tc translate instant formatMessage");
    add(Returns::Date, "Date moment dayjs");
    add(Returns::Mutation, "useMutation useFormik");
    return map;
  }();
  auto entry = table.find(name);
  return entry == table.end() ? std::nullopt : std::optional(entry->second);
}

/// The first value of a state, and all that its setter is given.
Values Evaluator::stateOf(const Value &hook) {
  Values values = Value{Sort::State, hook.node};
  auto add = [&](const Node *argument) {
    for (const Value &value : eval(argument, hook.env))
      values.add(value.is(Sort::Function) ? result(value) : value);
  };
  add(hook.node->kid(1));
  const Node *declare = hook.node->parent;
  const Node *setter =
      declare->is(Kind::Declare) ? declare->kids[0]->kid(1) : nullptr;
  if (setter && !setter->text.empty())
    resolveSites(setter->text, program.callsOf(setter->text));
  for (const Node *site : Nodes(sites[hook.node]))
    add(site->kid(1));
  // The setter may also have been handed on, as in `promise.then(setState)`.
  values.add(Value{Sort::Unknown, hook.node});
  return values;
}

/// A prop that `connect(mapState, mapDispatch)` gives a component.
Values Evaluator::connectedProp(const Node *component, StringRef name) {
  Values values;
  for (const Node *call : connections.lookup(component))
    for (const Node *mapping : call->arguments())
      for (const Value &given : eval(mapping, nullptr))
        values.add(
            option(given.is(Sort::Function) ? result(given) : given, name));
  return values;
}

/// The `value` of every provider of these contexts.
Values Evaluator::provided(const Values &contexts) {
  Values values;
  for (const Value &context : contexts)
    if (context.is(Sort::Context))
      for (const Node *site : Nodes(sitesOf(context.node)))
        if (site->is(Kind::Element))
          values.add(eval(site->attribute("value"), nullptr));
  return values;
}

/// Files the strings of a catalogue under every tail of their dotted keys, as
/// the head may be a language or a namespace.
static void addTranslations(llvm::StringMap<StringRef> &table, const Node *root,
                            bool english) {
  root->walk([&](const Node *node) {
    if (!node->is(Kind::String) || !node->parent->is(Kind::Property))
      return true;
    SmallVector<std::string> keys;
    bool preferred = english;
    for (const Node *at = node->parent; at && keys.size() < 8;
         at = at->enclosing(Kind::Property)) {
      keys.push_back(keys.empty() ? at->text.str()
                                  : (at->text + "." + keys.back()).str());
      preferred |= at->text == "en";
    }
    for (const std::string &key : keys)
      if (!table.try_emplace(key, node->text).second && preferred)
        table[key] = node->text;
    return true;
  });
}

Values Evaluator::translate(Term given, StringRef section) {
  if (!translations) {
    translations.emplace();
    for (const SourceFile *file : program.project.catalogues()) {
      std::string path = "/" + file->path;
      addTranslations(*translations, file->root, path.find("/en") != path.npos);
    }
    for (StringRef name : {"messages", "resources"})
      for (const Node *property : program.propertiesNamed(name))
        for (const Value &table : eval(property->kids[0], nullptr))
          if (table.is(Sort::Object))
            addTranslations(*translations, table.node, false);
  }
  Values keys = eval(given), texts;
  keys.add(option(keys, "id"));
  for (const Value &key : keys) {
    if (!key.isString())
      continue;
    StringRef name = key.text.substr(key.text.find(':') + 1);
    StringRef text = translations->lookup((section + "." + name).str());
    text = text.empty() ? translations->lookup(name) : text;
    texts.add(key.with(Sort::Constant, text.empty() ? key.text : text));
  }
  return texts;
}

Values Evaluator::query(StringRef method, Term site) {
  const Node *argument = site.node->kid(1);
  if (method == "createElement" || (argument && argument->is(Kind::Markup)))
    return Value{Sort::Query, site.node, site.env};
  Values values;
  for (const Value &given : eval(argument, site.env)) {
    if (given.is(Sort::Query))
      values.add(given);
    if (!given.isString())
      continue;
    std::string selector = given.text.str();
    if (method == "getElementById")
      selector = "#" + selector;
    else if (method == "getElementsByClassName")
      selector = "." + selector;
    else if (method == "getElementsByName")
      selector = "[name=" + selector + "]";
    values.add(Value{Sort::Query, site.node, site.env, save(selector)});
  }
  return values.empty() ? Value{Sort::Query, site.node, site.env, "?"} : values;
}

/// An unknown function that is given functions or components is taken to wrap
/// them, as `memo`, `debounce`, `connect(...)` and `createAsyncThunk` do.
Values Evaluator::throughLibrary(const Value &callee, Term site) {
  Values values = Value{Sort::Unknown, site.node, site.env};
  // The result of `getGlobalState("contract")` goes by that name.
  const Node *first = site.node->kid(1);
  if (first && first->is(Kind::String) && site.node->kids.size() == 2)
    values = Value{Sort::Unknown, site.node, site.env, first->text};
  for (const Node *argument : site.node->arguments())
    for (const Value &value : eval(argument, site.env)) {
      if (value.is(Sort::Function) && callee.text.starts_with("use") &&
          callee.text != "useCallback" && !callee.text.contains("ebounce"))
        values.add(result(value)); // A selector of Redux or Zustand.
      else if (value.isCallable() || value.is(Sort::Class))
        values.add(value);
    }
  return values;
}

Values Evaluator::libraryCall(const Value &callee, Term site) {
  const Node *call = site.node, *first = call->kid(1);
  const Node *object = call->kids[0]->kid(0);
  if (object && object->is(Kind::Name, "Date"))
    return Value{Sort::Millis};
  // `const t = useTranslations("Lot")` looks its keys up under "Lot".
  if (call->calleeName() == "t")
    return translate({first, site.env}, callee.text);
  std::optional<Returns> behaviour = behaviourOf(callee.text);
  if (!behaviour)
    return throughLibrary(callee, site);

  Values given = *behaviour == Returns::StatePair ? Values()
                                                  : eval(first, site.env),
         values;
  switch (*behaviour) {
  case Returns::Argument:
    return given.has(Sort::Date) && callee.text == "Number"
               ? Value{Sort::Millis}
               : given;
  case Returns::Ref:
    given.add(Value{Sort::Ref, call});
    return given;
  case Returns::Result:
  case Returns::Lazy:
    for (const Value &callback : given)
      if (callback.is(Sort::Function))
        values.add(result(callback));
    if (*behaviour == Returns::Lazy)
      return member(values, "default", call);
    if (callee.text == "computed")
      values.add(Value{Sort::Ref, call});
    return values;
  case Returns::StatePair:
    return Value{Sort::Hook, call, site.env};
  case Returns::Context:
    return Value{Sort::Context, call};
  case Returns::Provided:
    return provided(given);
  case Returns::Store:
    return Value{Sort::Store, call, site.env};
  case Returns::Instance:
    for (const Value &type : given)
      if (type.is(Sort::Class))
        values.add(type.with(Sort::Instance));
    return values;
  case Returns::Props:
  case Returns::Emit:
    return Value{*behaviour == Returns::Props ? Sort::Props : Sort::Emit,
                 componentAround(call), site.env};
  case Returns::Promise:
    call->walk([&](const Node *node) {
      if (node->is(Kind::Call) && node->calleeName().starts_with("res"))
        values.add(eval(node->kid(1), site.env));
      return true;
    });
    return values;
  case Returns::Json:
    if (const SourceFile *file = program.moduleOf(first))
      return exported(file, "default");
    return Value{Sort::Unknown, call};
  case Returns::Query:
    return query(callee.text, site);
  case Returns::Translation:
    return translate({first, site.env});
  case Returns::Date:
    return Value{Sort::Date};
  case Returns::Mutation:
    return Value{Sort::Request, call, site.env};
  }
  llvm_unreachable("every behaviour is handled");
}

} // namespace vetsc::extract
