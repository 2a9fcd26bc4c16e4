//===- Calls.cpp - Evaluates calls and parameters -------------------------===//

#include "ui-extract/Flow/Evaluator.h"

namespace vetsc::extract {

/// Calls nested deeper than this share their frames.
static constexpr unsigned maxFrameDepth = 12;
/// Keeps the number of frames linear in the number of functions.
static constexpr unsigned maxNestedFrames = 1024;
/// How many callers an open function's parameter is taken from.
static constexpr size_t maxCallers = 64;

const Frame *Evaluator::frameOf(const Node *function, const Frame *env) {
  while (env && env->function != function)
    env = env->outer;
  return env;
}

const Frame *Evaluator::enter(const Value &callee, Term site, bool siteIsItem) {
  const Node *function = callee.node;
  bool takesNothing = function->is(Kind::Function) && function->parent &&
                      function->kids[0]->kids.empty();
  unsigned level = site.env ? site.env->depth + 1 : 1;
  if (!site.node || takesNothing || level > maxFrameDepth)
    return callee.env;
  for (const Frame *active = site.env; active; active = active->caller)
    if (active->function == function && active->site == site.node)
      return callee.env;
  const Frame *&frame = frames[{function, callee.env, site.node, site.env}];
  if (!frame && level > 2 && ++nestedFrames[function] > maxNestedFrames)
    return callee.env;
  if (!frame)
    frame = new (arena)
        Frame{function, callee.env, site.node, site.env, siteIsItem, level};
  return frame;
}

const Node *Evaluator::componentAround(const Node *node) {
  if (node->file->isComponent())
    return node->file->root;
  for (; node->parent; node = node->parent)
    if (node->is(Kind::Class) ||
        (node->is(Kind::Object) && node->property("template") &&
         !node->enclosing(Kind::Class)))
      break;
  return node;
}

Arguments Evaluator::itemsOf(Term term) {
  Link link(*this, term.node, {});
  Values lists = link.isNew ? eval(term) : Values();
  Arguments items{.exact = false};
  if (lists.size() != 1)
    return items;
  const Value &list = *lists.begin();
  if (list.is(Sort::Object) && list.node->is(Kind::Array)) {
    items = expand(list.node->kids, list.env);
    // A list in a variable may grow by `push`.
    items.exact &= !list.node->parent->is(Kind::Declare);
  } else if (list.is(Sort::Rest)) {
    const Frame *frame = frameOf(list.node->parent->parent, list.env);
    if (frame && !frame->siteIsItem && !frame->site->is(Kind::Element)) {
      items = argumentsOf({frame->site, frame->caller});
      size_t before = std::min(list.node->position(), items.terms.size());
      items.terms.erase(items.terms.begin(), items.terms.begin() + before);
    }
  }
  return items;
}

Arguments Evaluator::expand(ArrayRef<Node *> items, const Frame *env) {
  Arguments all;
  for (const Node *item : items) {
    Arguments part = item->is(Kind::Spread) ? itemsOf({item, env})
                                            : Arguments{{{item, env}}};
    all.terms.append(part.terms);
    all.exact &= part.exact;
  }
  return all;
}

Arguments Evaluator::argumentsOf(Term call) {
  if (!call.node)
    return {.exact = false};
  if (call.node->calleeName() == "apply" && call.node->kids.size() == 3)
    return itemsOf({call.node->kids[2], call.env});
  return expand(call.node->arguments(), call.env);
}

void Evaluator::resolveSites(StringRef key, ArrayRef<const Node *> candidates) {
  Progress &progress = resolvedCalls[key];
  if (!isDue(progress))
    return;
  progress.isFinal = attempt([&] {
    for (const Node *site : candidates)
      for (const Value &callee : eval(site->kids[0], nullptr))
        if (llvm::is_contained({Sort::Function, Sort::Class, Sort::Object,
                                Sort::Setter, Sort::Context},
                               callee.sort) &&
            filed.insert({callee.node, site}).second)
          sites[callee.node].push_back(site);
  });
}

ArrayRef<const Node *> Evaluator::sitesOf(const Node *function) {
  resolveSites("<elements>", program.elements);
  if (StringRef name = nameOf(function); !name.empty()) {
    resolveSites(name, program.callsOf(name));
    if (function->enclosing(Kind::Function) == function->file->root)
      resolveSites("", program.callsOf(""));
  }
  return sites[function];
}

SmallVector<Term, 1> Evaluator::passedFor(const Node *function, size_t index,
                                          const Frame *env) {
  if (function->parent->is(Kind::Property, "constructor"))
    function = function->parent->parent;
  SmallVector<Term, 1> terms;
  auto read = [&](const Node *site, const Frame *caller) {
    if (site->is(Kind::Element))
      return;
    // The first argument of `bind` and `call` is `this`, and of `emit` the
    // event.
    StringRef via = site->calleeName();
    size_t position =
        index + (llvm::is_contained({"bind", "call", "$emit", "emit"}, via) &&
                 via != nameOf(function));
    Arguments given = argumentsOf({site, caller});
    if (position < given.terms.size())
      terms.push_back(given.terms[position]);
  };
  const Frame *frame = frameOf(function, env);
  if (!frame)
    for (const Node *site : Nodes(sitesOf(function).take_front(maxCallers)))
      read(site, nullptr);
  else if (!frame->siteIsItem)
    read(frame->site, frame->caller);
  else if (index == 0)
    terms.push_back({frame->site, frame->caller});
  return terms;
}

Values Evaluator::parameter(const Node *function, size_t index,
                            const Frame *env) {
  Values values;
  for (Term term : passedFor(function, index, env))
    values.add(eval(term));
  const Node *owner = function;
  if (function->parent->is(Kind::Property, "constructor"))
    owner = function->parent->parent;
  if (function->parent->is(Kind::Property, "setup") &&
      function->file->isComponent())
    return Value{index ? Sort::Emit : Sort::Props, function->file->root, env};
  const Frame *frame = frameOf(owner, env);
  auto isElement = [](const Node *site) { return site->is(Kind::Element); };
  if (index == 0 && (frame ? isElement(frame->site) && !frame->siteIsItem
                           : llvm::any_of(sitesOf(owner), isElement)))
    values.add(Value{Sort::Props, owner, env});
  if (frame && !frame->siteIsItem && !isElement(frame->site) &&
      values.empty() && frame->site->calleeName() != "bind") {
    static const Node undefined{.kind = Kind::Literal, .text = "undefined"};
    if (Arguments given = argumentsOf({frame->site, frame->caller});
        given.exact && index >= given.terms.size())
      return eval(&undefined, nullptr);
  }
  if (!frame && values.empty())
    return callbackParameter(function, index, env);
  return values;
}

/// What a library passes to a function that it was handed.
Values Evaluator::callbackParameter(const Node *function, size_t index,
                                    const Frame *env) {
  Value unknown{Sort::Unknown, function->kids[0]->kids[index]};
  const Node *call = function->parent;
  if (call->is(Kind::Property, "action") &&
      call->parent->parent->is(Kind::Element))
    return Value{Sort::Contract, call->parent, env}; // thirdweb's Web3Button
  if (!call->is(Kind::Call) || index > 0)
    return unknown;
  StringRef name = call->calleeName();
  if (name == "getJSON")
    return eval(call, env);
  if (!call->kids[0]->is(Kind::Member))
    return unknown;
  Values receivers = eval(call->kids[0]->kids[0], env);
  if (llvm::is_contained({"then", "subscribe", "done"}, name))
    return receivers.empty() ? unknown : receivers;
  if (name == "map" || name == "forEach")
    return item(receivers, std::nullopt);
  return unknown;
}

Values Evaluator::result(const Value &function, Term site) {
  const Frame *env = enter(function, site);
  Values values;
  function.node->kids[1]->walk([&](const Node *node) {
    if (node->is(Kind::Return))
      values.add(eval(node->kid(0), env));
    if (node->is(Kind::Case))
      return equal({node->parent->kids[0], env}, {node->kids[0], env}) != false;
    if (node->parent->is(Kind::Choice) && node->position() > 0 &&
        truth(node->parent->kids[0], env) == (node->position() == 2))
      return false;
    return llvm::is_contained(
        {Kind::Block, Kind::Other, Kind::Choice, Kind::Switch}, node->kind);
  });
  return values;
}

/// The methods of functions, promises, lists, strings and dates.
std::optional<Values> Evaluator::builtinMethod(const Node *call,
                                               const Frame *env) {
  StringRef name = call->calleeName();
  auto isOneOf = [&](std::initializer_list<StringRef> names) {
    return llvm::is_contained(names, name);
  };
  Values receivers = eval(call->kids[0]->kids[0], env), values;
  if (name == "bind" &&
      llvm::any_of(receivers, std::mem_fn(&Value::isCallable)))
    return call->kids.size() > 2 ? Value{Sort::Bound, call, env} : receivers;
  if (receivers.has(Sort::Query))
    return isOneOf({"find", "children", "querySelector", "querySelectorAll"})
               ? query(name, {call, env})
           : call->kids.size() > 1 ? receivers
                                   : Value{Sort::Unknown, call};
  if (isOneOf({"then", "map"})) {
    for (const Value &callback : eval(call->kid(1), env))
      if (callback.is(Sort::Function))
        values.add(result(callback));
    return values.empty() ? Value{Sort::Unknown, call} : values;
  }
  if (isOneOf({"getTime"}) || (name == "valueOf" && receivers.has(Sort::Date)))
    return Value{Sort::Millis};
  if (name == "unix" || (name == "slice" && receivers.has(Sort::Millis)) ||
      (isOneOf({"div", "dividedBy"}) && receivers.has(Sort::Millis)))
    return Value{Sort::Seconds};
  if (isOneOf({"catch", "finally", "filter", "slice", "sort", "reverse", "json",
               "toString", "toFixed", "toUpperCase", "toLowerCase", "trim",
               "valueOf", "pipe"}) &&
      !receivers.has(Sort::Date) && !receivers.has(Sort::Library))
    return receivers;
  return std::nullopt;
}

Values Evaluator::invoke(const Value &callee, Term site) {
  switch (callee.sort) {
  case Sort::Function:
    if (site.node->is(Kind::New))
      return Value{Sort::Unknown, site.node};
    return result(callee, site);
  case Sort::Class:
    return Value{Sort::Instance, callee.node, enter(callee, site)};
  case Sort::Store: {
    Values store;
    for (const Value &body : eval(callee.node->kids.back(), callee.env))
      store.add(body.is(Sort::Function) ? result(body) : body);
    return store;
  }
  case Sort::State:
  case Sort::Ref:
    return {};
  case Sort::Constant: // Reading one of Angular's signals.
  case Sort::Element:  // Rendering one of Svelte's snippets.
    return callee;
  default:
    if (std::optional<Values> values = clientCall(callee, site))
      return *values;
    return libraryCall(callee, site);
  }
}

Values Evaluator::call(const Node *node, const Frame *env) {
  Values callees = eval(node->kids[0], env);
  if (node->kids[0]->is(Kind::Member) && (!callees.has(Sort::Function)))
    if (std::optional<Values> values = builtinMethod(node, env))
      return *values;
  Values values;
  for (const Value &callee : callees)
    values.add(invoke(callee, {node, env}));
  return values.empty() ? Value{Sort::Unknown, node} : values;
}

} // namespace vetsc::extract
