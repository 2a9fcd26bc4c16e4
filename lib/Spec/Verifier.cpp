//===- Verifier.cpp - checks the names in a spec --------------------------===//

#include "lib/Spec/Primitives.h"
#include "lib/Spec/Spec.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace vetsc;

namespace {

/// Checks expressions as one model sees them, since a common declaration may
/// use names that each model defines for itself.
class Verifier {
public:
  Verifier(const Spec &spec, const Model &model) : spec(spec), model(model) {}

  Error verifyModel() {
    std::vector<ExprRef> roots = model.hints;
    append_values(roots, model.lotPlaces, model.lotCreated, model.lotRenewed);
    for (const Role &role : model.roles)
      roots.push_back(role.body);
    for (const Action &action : model.actions)
      roots.push_back(action.effects);
    for (const Ghost &ghost : model.ghosts)
      append_values(roots, ghost.initial, ghost.update);
    for (const Rule &rule : model.rules) {
      if (!findByName(model.actions, rule.action()))
        return rule.location.error("model '" + model.name +
                                   "' has no action '" + rule.action() + "'");
      append_values(roots, rule.applies, rule.breach);
      append_range(roots, make_second_range(rule.undecided));
      append_range(roots, make_second_range(rule.unproved));
      append_range(roots, make_second_range(rule.assumptions));
    }
    for (const Definition &definition : model.definitions)
      if (Error error = verifyDefinition(definition))
        return error;
    for (const ExprRef &root : roots)
      if (Error error = root ? verify(*root, {}) : Error::success())
        return error;
    return Error::success();
  }

  using Parameters = ArrayRef<std::string>;

  Error verify(const Expr &expr, Parameters parameters) {
    SaveAndRestore deeper(depth, depth + 1);
    if (Error error = reach(depth, expr.location))
      return error;
    if (expr.kind == Expr::Kind::Member)
      if (const Model *other = findByName(spec.models, expr.operands[0]->text))
        return Verifier(spec, *other).verifyQualified(*expr.operands[1]);
    if (expr.kind == Expr::Kind::Variable)
      return expr.location.error("a spec must not name a contract's variable");
    if (expr.kind == Expr::Kind::Name)
      if (Error error = verifyName(expr, parameters))
        return error;
    for (const ExprRef &operand : expr.operands)
      if (Error error = verify(*operand, parameters))
        return error;
    return Error::success();
  }

private:
  Error verifyQualified(const Expr &expr) {
    if (expr.kind == Expr::Kind::Name && expr.operands.empty() &&
        findByName(model.actions, expr.text))
      return Error::success();
    return expr.location.error("expected an action of model '" + model.name +
                               "'");
  }

  Error verifyName(const Expr &expr, Parameters parameters) {
    StringRef name = expr.text;
    if (is_contained(parameters, name))
      return verifyArity(expr, 0);
    const Declaration *declared = spec.resolve(model, name);
    if (const auto *definition = dyn_cast_if_present<Definition>(declared)) {
      if (Error error = verifyArity(expr, definition->parameters.size()))
        return error;
      return verifyDefinition(*definition);
    }
    // A role or an action is bound once, and is empty while it is being bound.
    if (declared)
      return verifyArity(expr, 0);
    if (const PrimitiveInfo *primitive = findPrimitive(name))
      return verifyArity(expr, primitive->arity);
    return expr.location.error("unknown name '" + name + "'" + suggest(name));
  }

  Error verifyDefinition(const Definition &declared) {
    if (auto known = heights.find(&declared); known != heights.end())
      return reach(depth + known->second, declared.location);
    if (!open.insert(&declared).second)
      return declared.location.error("'" + declared.name +
                                     "' must not be defined by itself");
    unsigned outer = std::exchange(deepest, depth);
    Error error = verify(*declared.body, declared.parameters);
    heights[&declared] = deepest - depth;
    deepest = std::max(deepest, outer);
    return error;
  }

  /// Bounds the recursion of whatever evaluates definitions where they are
  /// used.
  Error reach(unsigned level, const SpecLocation &location) {
    constexpr unsigned maxDepth = 500;
    deepest = std::max(deepest, level);
    if (level <= maxDepth)
      return Error::success();
    return location.error(
        "with its definitions written out, an expression may nest at most " +
        Twine(maxDepth) + " deep");
  }

  static Error verifyArity(const Expr &expr, size_t arity) {
    if (expr.operands.size() == arity)
      return Error::success();
    return expr.location.error("'" + expr.text + "' takes " + Twine(arity) +
                               (arity == 1 ? " argument" : " arguments") +
                               ", not " + Twine(expr.operands.size()));
  }

  std::string suggest(StringRef name) const {
    std::vector<StringRef> names;
    for (const PrimitiveInfo &primitive : primitives)
      names.push_back(primitive.name);
    for (const Model *scope : {&model, spec.common()})
      if (scope)
        for (const Declaration *declared : scope->declarations())
          names.push_back(declared->name);
    StringRef nearest = *min_element(names, [&](StringRef a, StringRef b) {
      return a.edit_distance(name) < b.edit_distance(name);
    });
    constexpr unsigned maxTypos = 2;
    if (nearest.edit_distance(name) > maxTypos)
      return "";
    return "; did you mean '" + nearest.str() + "'?";
  }

  const Spec &spec;
  const Model &model;
  DenseSet<const Declaration *> open;
  /// How deep each declaration that was verified nests.
  DenseMap<const Declaration *, unsigned> heights;
  unsigned depth = 0, deepest = 0;
};

} // namespace

Error Spec::verify() const {
  for (const Model &model : models)
    if (Error error = Verifier(*this, model).verifyModel())
      return error;
  return Error::success();
}

Error Spec::verify(const Model &model, const Expr &expr) const {
  return Verifier(*this, model).verify(expr, {});
}
