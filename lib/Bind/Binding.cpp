//===- Binding.cpp - evaluates one model's expressions on a contract ------===//

#include "lib/Bind/Binder.h"

using namespace llvm;
using namespace vetsc;
using Kind = Expr::Kind;

Items vetsc::itemsOf(ArrayRef<Term> terms, const Function *function) {
  Items items;
  for (Term term : terms)
    if (term)
      addDistinct(items, {term, nullptr, function});
  return items;
}

Binding::Binding(Binder &binder, const Model &model)
    : binder(binder), model(model), facts(binder.facts), pool(facts.pool),
      created(pool.freshBool("created")) {}

Items Binding::evaluate(const Expr &expr, const Function *function) {
  Scope scope = {{.function = function}};
  return evaluate(expr, scope);
}

Term Binding::evaluateCondition(const Expr &expr, const Function *function) {
  return truthOf(pool, evaluate(expr, function));
}

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

/// A declaration that needs itself finds nothing.
Items Binding::once(const Declaration &declared,
                    function_ref<Items()> compute) {
  Key key = {&declared, nullptr, nullptr, nullptr};
  if (auto [entry, isNew] = memos.try_emplace(key); !isNew)
    return entry->second.items;
  Items items = compute();
  return memos[key].items = items;
}

Items Binding::effectsOf(const Action &action) {
  return once(action, [&] {
    std::string name = model.name + "." + action.name;
    std::optional<Items> found;
    Items effects;
    for (const Function &function : drop_begin(facts.functions)) {
      const StringSet<> *stated = binder.statedActions(function);
      if (stated && !stated->contains(name))
        continue;
      if (!found)
        found = evaluate(*action.effects);
      size_t numBefore = effects.size();
      for (const Item &item : *found)
        if (item.effect && item.function == &function)
          addDistinct(effects, item);
      if (stated && effects.size() == numBefore)
        for (const Effect *effect : concat<const Effect *const>(
                 function.writes, function.payments, function.moves))
          effects.push_back(itemOf(facts, function, *effect));
    }
    return effects;
  });
}

Items Binding::placeOf(const Role &role) {
  return once(role, [&] {
    const Expr *stated = binder.statedRole(model.name + "." + role.name);
    for (const Item &item : evaluate(stated ? *stated : *role.body))
      if (Term general = generalise(item); general && !general.isBool())
        return Items{{general}};
    return Items();
  });
}

/// `item` is an access, or one key of some access.
static bool chooseLots(Focus &focus, const Item &item) {
  const Function &function = *item.function;
  if (item.effect)
    return item.effect->variable && focus.chooseLots(function, *item.effect);
  return any_of(function.writes, [&](const Effect *write) {
    return focus.chooseLots(function, *write, item.term);
  });
}

const Focus &Binding::focus() {
  if (lots)
    return *lots;
  lots.emplace(facts, binder.domains, binder.lot, binder.account);
  if (model.lotPlaces)
    for (const Item &item : evaluate(*model.lotPlaces))
      if (item.function && item.term && chooseLots(*lots, item))
        break;
  return *lots;
}

Items Binding::bind(const Ghost &ghost) {
  return once(ghost, [&] {
    Terms initial = termsOf(evaluate(*ghost.initial));
    Term start = initial.empty() ? pool.zero() : initial.front();
    Term symbol = start.isBool() ? pool.freshBool(ghost.name)
                                 : pool.fresh(ghost.name, Range::all());
    ghosts.push_back({&ghost, symbol, start});
    return Items{{symbol}};
  });
}

SmallVector<const Role *> Binding::rolesIn(const Expr &expr) const {
  SmallVector<const Role *> roles;
  SmallVector<const Expr *> pending = {&expr};
  DenseSet<const Declaration *> seen;
  while (!pending.empty()) {
    const Expr *next = pending.pop_back_val();
    for (const ExprRef &operand : reverse(next->operands))
      pending.push_back(operand.get());
    const Declaration *declared = next->kind == Kind::Name
                                      ? binder.spec.resolve(model, next->text)
                                      : nullptr;
    if (!declared || !seen.insert(declared).second)
      continue;
    if (const auto *role = dyn_cast<Role>(declared))
      roles.push_back(role);
    else if (const auto *definition = dyn_cast<Definition>(declared))
      pending.push_back(definition->body.get());
  }
  return roles;
}

/// A result is remembered under as much of the subject as it depended on.
Items Binding::expand(const Definition &definition, ArrayRef<Items> arguments,
                      Scope &scope) {
  const Item &subject = scope.subject;
  auto keyFor = [&](Use use) {
    bool isWhole = use == Use::Item;
    return Key{&definition, use == Use::Nothing ? nullptr : subject.function,
               isWhole ? subject.effect : nullptr,
               isWhole ? subject.term.getNode() : nullptr};
  };
  bool isRemembered =
      arguments.empty() && !subject.pattern && subject.text.empty();
  if (isRemembered)
    for (Use use : {Use::Nothing, Use::Function, Use::Item})
      if (auto memo = memos.find(keyFor(use));
          memo != memos.end() && memo->second.use == use) {
        scope.look(use);
        return memo->second.items;
      }
  Scope inner = {subject, &definition, arguments};
  Items items = evaluate(*definition.body, inner);
  scope.look(inner.use);
  if (isRemembered)
    memos[keyFor(inner.use)] = {items, inner.use};
  return items;
}

Items Binding::call(const Expr &name, ArrayRef<Items> arguments, Scope &scope) {
  if (scope.definition)
    for (auto [parameter, value] :
         zip_equal(scope.definition->parameters, scope.arguments))
      if (parameter == name.text)
        return value;
  auto [entry, isNew] = meanings.try_emplace(&name);
  if (isNew)
    entry->second = {binder.spec.resolve(model, name.text),
                     findPrimitive(name.text)};
  auto [declared, primitive] = entry->second;
  if (declared)
    return TypeSwitch<const Declaration *, Items>(declared)
        .Case([&](const Definition *own) {
          return expand(*own, arguments, scope);
        })
        .Case([&](const Role *role) { return placeOf(*role); })
        .Case([&](const Action *action) { return effectsOf(*action); })
        .Case([&](const Ghost *ghost) { return bind(*ghost); });

  Primitive id = primitive->id;
  if (id == Primitive::It)
    return {scope.look(Use::Item)};
  if (primitive->group == PrimitiveGroup::General)
    return askGeneral(id, arguments);
  if (primitive->group == PrimitiveGroup::Step)
    return askStep(id, arguments, scope);
  if (primitive->group == PrimitiveGroup::Function) {
    const Function *function = scope.look(Use::Function).function;
    return function ? askFunction(id, *function, arguments) : Items();
  }
  const Item &item = scope.look(Use::Item);
  if (!item.term)
    return {};
  if (primitive->group == PrimitiveGroup::Effect)
    return item.effect ? askEffect(id, {item.function, item.effect}, arguments)
                       : Items();
  return primitive->group == PrimitiveGroup::Value
             ? askValue(id, item, arguments)
             : askPlace(id, item);
}

//===----------------------------------------------------------------------===//
// Expressions
//===----------------------------------------------------------------------===//

Items Binding::evaluateMember(const Expr &expr, Scope &scope) {
  const Expr &left = *expr.operands[0], &right = *expr.operands[1];
  bool isMember = expr.kind == Kind::Member;
  if (isMember && left.kind == Kind::Name)
    if (const Model *other = findByName(binder.spec.models, left.text))
      return binder.bindingOf(*other).evaluate(right);

  Items subjects = evaluate(left, scope), results;
  bool isCall = isMember && right.kind == Kind::Name;
  SmallVector<Items, 2> arguments;
  if (isCall && !subjects.empty())
    for (const ExprRef &operand : right.operands)
      arguments.push_back(evaluate(*operand, scope));
  for (const Item &subject : subjects) {
    Scope inner = {subject, scope.definition, scope.arguments};
    // What was found in no function, such as a role, is seen from this one.
    if (!subject.function)
      inner.subject.function = scope.look(Use::Function).function;
    Items items =
        isCall ? call(right, arguments, inner) : evaluate(right, inner);
    if (isMember)
      for (const Item &item : items)
        addDistinct(results, item);
    else if (truthOf(pool, items).isTrue())
      results.push_back(subject);
  }
  return results;
}

Items Binding::evaluateLogic(const Expr &expr, Scope &scope) {
  auto operand = [&](size_t i) { return evaluate(*expr.operands[i], scope); };
  Items first = operand(0);
  Term holds = truthOf(pool, first);
  switch (expr.kind) {
  case Kind::Not:
    return {{negate(holds)}};
  case Kind::Or:
    if (holds.isConstant())
      return holds.isTrue() ? first : operand(1);
    return {{holds | truthOf(pool, operand(1))}};
  case Kind::And:
    if (holds.isConstant())
      return holds.isTrue() ? operand(1) : Items();
    return {{holds & truthOf(pool, operand(1))}};
  default:
    break;
  }
  if (holds.isConstant())
    return operand(holds.isTrue() ? 1 : 2);
  Items chosen = operand(1), otherwise = operand(2);
  auto isNumber = [](const Items &items) {
    return !items.empty() && items[0].term && !items[0].term.isBool();
  };
  if (isNumber(chosen) && isNumber(otherwise))
    return {{choose(holds, chosen[0].term, otherwise[0].term)}};
  return {{choose(holds, truthOf(pool, chosen), truthOf(pool, otherwise))}};
}

static Term combine(Kind kind, Term a, Term b) {
  switch (kind) {
  case Kind::Equal:
    return equal(a, b);
  case Kind::NotEqual:
    return differ(a, b);
  case Kind::Less:
    return a < b;
  case Kind::AtMost:
    return a <= b;
  case Kind::Add:
    return a + b;
  case Kind::Subtract:
    return a - b;
  case Kind::Multiply:
    return a * b;
  default:
    return a / b;
  }
}

Items Binding::evaluateOperator(const Expr &expr, Scope &scope) {
  Items left = evaluate(*expr.operands[0], scope), results;
  if (left.empty())
    return {};
  Items right = evaluate(*expr.operands[1], scope);
  if (expr.kind == Kind::Is)
    return condition(any_of(
        left, [&](const Item &item) { return matches(facts, item, right); }));
  for (const Item &a : left)
    for (const Item &b : right)
      if (a.term && b.term)
        addDistinct(results,
                    {combine(expr.kind, asNumber(a.term), asNumber(b.term)),
                     nullptr, a.function ? a.function : b.function});
  return results;
}

Items Binding::evaluate(const Expr &expr, Scope &scope) {
  switch (expr.kind) {
  case Kind::Number:
    return {{pool.word(Word::parse(expr.text).value_or(Word::allOnes()))}};
  case Kind::String:
    return {{.text = expr.text}};
  case Kind::Member:
  case Kind::Where:
    return evaluateMember(expr, scope);
  case Kind::If:
  case Kind::Or:
  case Kind::And:
  case Kind::Not:
    return evaluateLogic(expr, scope);
  case Kind::Name:
  case Kind::Variable:
  case Kind::List:
    break;
  default:
    return evaluateOperator(expr, scope);
  }

  SmallVector<Items, 2> operands;
  for (const ExprRef &operand : expr.operands)
    operands.push_back(evaluate(*operand, scope));
  if (expr.kind == Kind::Name)
    return call(expr, operands, scope);
  Items all;
  for (const Items &operand : operands)
    append_range(all, operand);
  if (expr.kind == Kind::List)
    return all;
  const Variable &variable = *facts.program.findVariable(expr.text);
  Terms keys = map_to_vector<2>(termsOf(all), asNumber);
  if (keys.size() != variable.numKeys)
    return {};
  return {{facts.state.read(variable, keys)}};
}
