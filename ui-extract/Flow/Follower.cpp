//===- Follower.cpp - Follows a handler to its contract calls -------------===//

#include "ui-extract/Flow/Follower.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace vetsc::extract {

/// Budgets for one handler: nodes visited, their nesting, and the frames in
/// which one function is run.
static constexpr unsigned maxSteps = 100'000, maxDepth = 600, maxRuns = 8;

Follower::Follower(Evaluator &evaluator) : evaluator(evaluator) {
  indexEffects();
}

Followed Follower::follow(Term handler, bool effects,
                          ArrayRef<const Node *> branches) {
  withEffects = effects;
  avoided = branches;
  steps = 0;
  visited.clear();
  Values callees = evaluator.eval(handler);
  if (!callees.empty() && llvm::all_of(callees, [](const Value &value) {
        return value.is(Sort::Unknown);
      }))
    found.gaps.emplace_back(handler.node, "its definition was not found");
  applyAll(callees, {});
  if (steps > maxSteps)
    found.gaps.emplace_back(handler.node, "it runs too much code");
  return std::exchange(found, {});
}

static const Node *lastStatement(const Node *node) {
  while (node->is(Kind::Block) && !node->kids.empty())
    node = node->kids.back();
  return node;
}

void Follower::visitBlock(const Node *block, const Frame *env) {
  for (const Node *statement : block->kids) {
    visit(statement, env);
    if (statement->is(Kind::Choice) &&
        lastStatement(statement->kids[1])->is(Kind::Return) &&
        evaluator.truth(statement->kids[0], env) == true)
      break;
  }
}

void Follower::visitSwitch(const Node *node, const Frame *env) {
  bool matched = false, fallsThrough = false;
  for (const Node *arm : node->kids.drop_front()) {
    std::optional<bool> equal =
        evaluator.equal({node->kids[0], env}, {arm->kids[0], env});
    if (!fallsThrough && (matched || equal == false))
      continue;
    visit(arm, env);
    matched |= equal == true;
    fallsThrough = arm->kids.size() == 1;
  }
}

void Follower::visit(const Node *node, const Frame *env) {
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (depth > maxDepth)
    steps = maxSteps;
  if (!node || ++steps > maxSteps || llvm::is_contained(avoided, node))
    return;
  switch (node->kind) {
  case Kind::Function:
    // An action creator of Redux returns its thunk for the store to run.
    if (const Node *first = node->kids[0]->kid(0);
        first && first->is(Kind::Name, "dispatch") &&
        node->parent->is(Kind::Return))
      visit(node->kids[1], env);
    return;
  case Kind::Class:
  case Kind::Element:
    return;
  case Kind::Block:
    return visitBlock(node, env);
  case Kind::Switch:
    return visitSwitch(node, env);
  case Kind::Choice: {
    std::optional<bool> taken = evaluator.truth(node->kids[0], env);
    visit(node->kids[0], env);
    visit(taken == false ? nullptr : node->kids[1], env);
    return visit(taken == true ? nullptr : node->kid(2), env);
  }
  case Kind::Binary:
    if (node->text == "&&" && evaluator.truth(node->kids[0], env) == false)
      return;
    break;
  default:
    break;
  }
  for (const Node *kid : node->kids)
    visit(kid, env);
  if (node->is(Kind::Assign))
    notifyWatchers(node, env);
  if (!node->is(Kind::Call) && !node->is(Kind::New))
    return;
  const Node *callee = node->kids[0];
  Values callees = evaluator.eval(callee, env);
  if (callee->is(Kind::Member) &&
      (callee->text == "call" || callee->text == "apply"))
    if (Values objects = evaluator.eval(callee->kids[0], env);
        objects.has(Sort::Function))
      callees = objects;
  applyAll(callees, {node, env});
}

void Follower::applyAll(const Values &callees, Term site) {
  auto isSure = [](const Value &value) {
    return value.isCallable() || value.is(Sort::Prepared) ||
           (value.is(Sort::Method) && !value.guessed);
  };
  // A function that is found by its name and is running already is not the
  // callee: `App.vote` calls `instance.vote`.
  auto isRunning = [&](const Value &value) {
    return site.node && value.is(Sort::Function) &&
           value.node->contains(site.node);
  };
  bool sure = llvm::any_of(callees, [&](const Value &value) {
    return isSure(value) && !isRunning(value);
  });
  bool byLibrary = callees.empty();
  for (const Value &callee : callees) {
    if (sure && (callee.is(Sort::Unknown) || callee.guessed))
      continue;
    apply(callee, site);
    byLibrary |= !callee.is(Sort::Function) && !callee.is(Sort::Setter) &&
                 !callee.is(Sort::State) && !callee.is(Sort::Constant);
  }
  if (byLibrary && site.node)
    runCallbacks(site);
}

void Follower::run(const Value &function, Term site) {
  const Frame *env = evaluator.enter(function, site);
  auto &runs = visited[function.node];
  if (runs.size() == maxRuns || llvm::is_contained(runs, env))
    return;
  runs.push_back(env);
  trail.push_back(nameOf(function.node));
  visit(function.node->kids[1], env);
  trail.pop_back();
}

void Follower::apply(const Value &callee, Term site) {
  switch (callee.sort) {
  case Sort::Function:
    return run(callee, site);
  case Sort::Bound:
    for (const Value &function :
         evaluator.eval(callee.node->kids[0]->kids[0], callee.env))
      if (function.is(Sort::Function))
        run(function, callee.term());
    return;
  case Sort::Method:
    return callMethod(callee, site);
  case Sort::Prepared:
    return callPrepared(callee, site);
  case Sort::Writer:
    if (!site.node || !site.node->calleeName().starts_with("use")) {
      callClient(*findClientFunction(callee.text), callee.term(), site);
      trigger(callee.node, {});
    }
    return;
  case Sort::Setter:
    return trigger(callee.node, site);
  case Sort::Emit:
    for (const Value &event :
         evaluator.eval(site.node ? site.node->kid(1) : nullptr, site.env))
      emit(callee.node, callee.env, event.text,
           site.node->calleeName().ends_with("emit") ? site : Term());
    return;
  case Sort::Unknown:
  case Sort::Library:
    if (site.node)
      callLibrary(callee, site);
    return;
  default:
    return;
  }
}

void Follower::emit(const Node *component, const Frame *env, StringRef event,
                    Term site) {
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (depth < maxDepth && ++steps < maxSteps)
    for (const Value &handler :
         evaluator.prop(component, env, ("on" + event).str()))
      apply(handler, handler.is(Sort::Function) ? site : Term());
}

void Follower::callLibrary(const Value &callee, Term site) {
  const Node *call = site.node, *object = call->kids[0]->kid(0);
  StringRef name = callee.text;
  if (const ClientFunction *row = findClientFunction(name))
    return callClient(*row, {}, site);
  if (name == "dispatch" || name == "put" || call->calleeName() == "dispatch")
    return dispatch(site);
  // Angular's `this.placed.emit()` raises the event `placed`.
  if (name == "emit" && object && call->enclosing(Kind::Class))
    return emit(call->enclosing(Kind::Class), site.env, object->lastName());
  if (callee.is(Sort::Unknown) && callee.guessed && !isBuiltinName(name) &&
      !(call->kids[0]->is(Kind::Name) && call->kids[0]->inTemplate))
    return callMethod(callee.with(Sort::Method, name), site);
  // A global that an inline handler calls is the page's own, or a built-in.
  if (call->kids[0]->is(Kind::Name) && call->kids[0]->inTemplate &&
      !name.starts_with("$") &&
      !llvm::is_contained({"alert", "confirm", "prompt", "open", "close",
                           "print", "setTimeout", "parseInt", "parseFloat",
                           "Date", "BigInt", "jQuery", "Number", "String"},
                          name))
    found.gaps.emplace_back(call->kids[0], "its definition was not found");
}

/// Vuex names an action in a string; a saga waits for the `type` of one.
void Follower::dispatch(Term site) {
  Values actions = evaluator.eval(site.node->kid(1), site.env);
  for (const Value &thunk : actions)
    if (thunk.is(Sort::Function))
      run(thunk, {});
  for (const Value &action : actions)
    if (action.isString())
      for (const Value &function : evaluator.byName(
               action.text.substr(action.text.rfind('/') + 1), site.node))
        if (function.is(Sort::Function) &&
            function.node->parent->parent->parent->text != "mutations")
          run(function, {});
  for (const Value &type : evaluator.option(actions, "type"))
    for (StringRef taker : {"takeEvery", "takeLatest", "takeLeading"})
      for (const Node *take : evaluator.program.callsOf(taker))
        for (const Value &awaited : evaluator.eval(take->kid(1), nullptr))
          if (awaited.isString() && awaited.text == type.text)
            runCallbacks({take, nullptr});
}

/// Whether a call only files its callback, for another event to run.
static bool isRegistration(const Node *call) {
  static constexpr StringRef events[] = {
      "click", "submit", "change", "keyup", "keypress", "keydown", "input"};
  StringRef name = call->calleeName();
  const Node *first = call->kid(1);
  return name == "addEventListener" || name == "removeEventListener" ||
         name.starts_with("use") || is_contained(events, name) ||
         (first && first->is(Kind::String) &&
          is_contained(events, first->text)) ||
         (name == "bind" && call->kids[0]->is(Kind::Member));
}

/// A library is taken to call the functions that it is given.
void Follower::runCallbacks(Term site) {
  if (isRegistration(site.node) || site.node->calleeName() == "log")
    return;
  for (const Node *argument : site.node->arguments()) {
    Values given = evaluator.eval(argument, site.env);
    if (argument->is(Kind::Object))
      for (StringRef key :
           {"onSuccess", "success", "onOk", "onConfirm", "preConfirm", "accept",
            "callback", "next", "onBlockConfirmation"})
        given.add(evaluator.option(given, key));
    // What is only found by its name is too likely to be data.
    bool isGuess = given.has(Sort::Unknown) && !argument->is(Kind::Call) &&
                   !argument->is(Kind::Object);
    for (const Value &callback : given)
      if ((callback.isCallable() && !isGuess) || callback.is(Sort::Prepared))
        apply(callback, {});
  }
}

} // namespace vetsc::extract
