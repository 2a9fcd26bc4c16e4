//===- Uses.cpp - The places where a piece of markup is put to use --------===//

#include "ui-extract/Widgets/Uses.h"

#include "llvm/ADT/SetVector.h"

namespace vetsc::extract {

/// Wrappers nested deeper than this share what their users pass.
static constexpr unsigned maxWrappers = 4;
/// How many uses a site that is itself in a wrapper is given.
static constexpr size_t maxNestedUses = 256;
static constexpr unsigned maxInside = 400;

using Uses = llvm::SetVector<const Frame *, std::vector<const Frame *>>;

/// Whether a site passes on something that its own component was given.
static bool passesOn(const Program &program, const Node *site, unsigned hops) {
  bool passes = false;
  site->walk([&](const Node *node) {
    passes |= node->is(Kind::This) || node->is(Kind::Element, "slot") ||
              (node->is(Kind::Name) && node->inTemplate);
    const Binding *binding =
        !passes && node->is(Kind::Name) ? program.bindingOf(node) : nullptr;
    if (binding) {
      const Node *definition = definitionOf(binding->targets[0]);
      passes = definition->is(Kind::Array)
                   ? !site->contains(definition)
                   : hops && definition->enclosing(Kind::Function)->parent &&
                         definition->kid(1) &&
                         passesOn(program, definition->kids[1], hops - 1);
    }
    return !passes;
  });
  return passes;
}

/// The list that `function` is called on each item of, or null.
static const Node *listOf(const Node *function) {
  const Node *call = function->parent;
  if (!call || !call->is(Kind::Call) || !call->kids[0]->is(Kind::Member) ||
      (call->calleeName() != "map" && call->calleeName() != "forEach"))
    return nullptr;
  return call->kids[0]->kids[0];
}

static Uses usesWithin(Evaluator &evaluator, const Node *node, unsigned level);

static void enterScope(Evaluator &evaluator, const Value &scope, unsigned level,
                       Uses &uses) {
  if (const Node *list = listOf(scope.node)) {
    for (Term item : evaluator.itemsOf({list, scope.env}).terms)
      uses.insert(evaluator.enter(scope, item, /*siteIsItem=*/true));
    return;
  }
  for (const Node *site : Nodes(evaluator.sitesOf(scope.node))) {
    Uses callers;
    if (level < maxWrappers && !scope.node->contains(site) &&
        passesOn(evaluator.program, site, 1))
      callers = usesWithin(evaluator, site, level + 1);
    if (callers.empty() || callers.size() > maxNestedUses) {
      callers.clear();
      callers.insert(nullptr);
    }
    for (const Frame *caller : callers)
      uses.insert(evaluator.enter(scope, {site, caller}));
  }
}

static Uses usesWithin(Evaluator &evaluator, const Node *node, unsigned level) {
  SmallVector<const Node *> scopes;
  for (const Node *at = node->parent; at; at = at->parent)
    if (at->is(Kind::Class) ||
        (at->is(Kind::Object) && at->property("template")) ||
        (at->is(Kind::Function) &&
         (at->parent ? !at->kids[0]->kids.empty() : at->file->isComponent())))
      scopes.push_back(at);
  Uses uses;
  uses.insert(nullptr);
  for (const Node *scope : llvm::reverse(scopes)) {
    Uses inner;
    for (const Frame *outer : uses)
      if (inner.size() <= maxNestedUses * maxNestedUses)
        enterScope(evaluator, {Sort::Function, scope, outer}, level, inner);
    if (!inner.empty())
      uses = std::move(inner);
  }
  return uses;
}

std::vector<const Frame *> usesOf(Evaluator &evaluator, const Node *node) {
  return usesWithin(evaluator, node, 1).takeVector();
}

bool isOwnComponent(Evaluator &evaluator, Term element) {
  return llvm::any_of(evaluator.eval(element.node->kids[0], element.env),
                      [](const Value &tag) {
                        return tag.is(Sort::Function) || tag.is(Sort::Class) ||
                               tag.is(Sort::Object);
                      });
}

namespace {
struct InsideWalk {
  Evaluator &evaluator;
  llvm::function_ref<bool(Term)> visit;
  unsigned budget = maxInside;

  void within(Term holder) {
    const Node *node = holder.node;
    for (const Node *kid :
         node->is(Kind::Element) ? node->content() : node->kids) {
      if (budget == 0)
        return;
      if (!kid->is(Kind::Element)) {
        within({kid, holder.env});
        continue;
      }
      --budget;
      if (visit({kid, holder.env}))
        element({kid, holder.env});
    }
  }

  void element(Term term) {
    within(term);
    for (const Value &tag : evaluator.eval(term.node->kids[0], term.env))
      if (tag.is(Sort::Function) || tag.is(Sort::Class))
        within({tag.node, evaluator.enter(tag, term)});
  }
};
} // namespace

void forEachInside(Evaluator &evaluator, Term element,
                   llvm::function_ref<bool(Term)> visit) {
  InsideWalk{evaluator, visit}.within(element);
}

Term parentOf(Term element) {
  if (const Node *parent = element.node->enclosing(Kind::Element))
    return {parent, element.env};
  for (const Frame *frame = element.env; frame; frame = frame->outer)
    if (!frame->siteIsItem && frame->function->contains(element.node)) {
      Term site{frame->site, frame->caller};
      return site.node->is(Kind::Element) ? site : parentOf(site);
    }
  return {};
}

} // namespace vetsc::extract
