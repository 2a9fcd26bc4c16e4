//===- Effects.cpp - Follows effects and watchers -------------------------===//

#include "ui-extract/Flow/Follower.h"

#include "llvm/Support/SaveAndRestore.h"

namespace vetsc::extract {

/// Files each effect and watcher under the hooks that its dependencies come
/// from, directly or through another hook such as the wait for a receipt.
void Follower::indexEffects() {
  for (StringRef name : {"useEffect", "watch"})
    for (const Node *call : evaluator.program.callsOf(name)) {
      const Node *list = call->kid(name == "watch" ? 1 : 2);
      if (!list)
        continue;
      for (const Node *dependency :
           list->is(Kind::Array) ? list->kids : call->kids.slice(1, 1)) {
        StringRef key = dependency->is(Kind::Member) ? dependency->text : "";
        Values sources = evaluator.eval(dependency, nullptr);
        for (const Value &source : Values(sources))
          if (source.is(Sort::Unknown) && source.node &&
              source.node->is(Kind::Call) &&
              source.node->calleeName().starts_with("useWaitFor"))
            sources.add(evaluator.option(
                evaluator.eval(source.node->kid(1), nullptr), "hash"));
        for (const Value &source : sources)
          if (source.is(Sort::State) || source.is(Sort::Ref))
            effects[source.node].push_back({call, key});
      }
    }
}

/// Runs the effects that depend on a hook's state, which `site` sets.
void Follower::trigger(const Node *hook, Term site) {
  if (!withEffects)
    return;
  const Node *value = site.node ? site.node->kid(1) : nullptr;
  // An effect that sends is guarded by its flag, so clearing the flag is inert.
  if (value &&
      llvm::is_contained({"false", "null", "undefined", ""}, value->text) &&
      (value->is(Kind::Literal) || value->is(Kind::String)))
    return;
  for (const Watcher &effect : effects.lookup(hook)) {
    bool setsKey = !value || effect.key.empty(), hasLiteral = false;
    if (!setsKey)
      value->walk([&](const Node *node) {
        hasLiteral |= node->is(Kind::Object);
        setsKey |= node->is(Kind::Property, effect.key);
        return true;
      });
    if (hasLiteral && !setsKey)
      continue;
    const Node *callback =
        effect.call->kid(effect.call->calleeName() == "watch" ? 2 : 1);
    // What the effect sets in turn is the page's own upkeep.
    llvm::SaveAndRestore once(withEffects, !site.node);
    applyAll(evaluator.eval(callback, site.env), {});
  }
}

/// Runs what Vue's `watch` has waiting on an assignment.
void Follower::notifyWatchers(const Node *assign, const Frame *env) {
  const Node *target = assign->kids[0];
  if (!target->is(Kind::Member) || !withEffects)
    return;
  Values objects = evaluator.eval(target->kids[0], env);
  if (const Value *ref = objects.find(Sort::Ref))
    return trigger(ref->node, {});
  if (target->kids[0]->is(Kind::This))
    applyAll(evaluator.option(evaluator.option(objects, "watch"), target->text),
             {});
}

} // namespace vetsc::extract
