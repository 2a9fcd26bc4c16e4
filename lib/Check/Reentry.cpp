//===- Reentry.cpp - decides whether a payee gains by calling back in -----===//

#include "lib/Check/Reentry.h"

#include "lib/Bind/RoleText.h"
#include "lib/Check/Callback.h"
#include "lib/Check/Search.h"

using namespace llvm;
using namespace vetsc;
using Kind = Effect::Kind;

/// Whether `effect` hands control, with gas to spare, to code that no
/// administrator chose.
static bool callsOut(const Binder &binder, const Effect &effect) {
  constexpr uint32_t plainTransferFrom = 0x23b872dd;
  if (auto pay = dyn_cast<bmg::PayOp>(effect.op))
    return effect.kind == Kind::Payment && !pay.getStipend();
  auto call = dyn_cast<bmg::CallOp>(effect.op);
  if (!call || call.getKind() != bmg::CallKind::Call)
    return false;
  if (effect.kind == Kind::Move)
    return call.getSelector() != plainTransferFrom &&
           effect.to != binder.facts.self;
  if (effect.kind != Kind::Call || effect.to.isConstant() ||
      binder.program.tokenCalls.lookup(call) != TokenCall::None)
    return false;
  const Variable *holder = binder.facts.variableOf(effect.to);
  return !holder || !binder.trust.isSetting(*holder);
}

namespace {
/// What some effects read and write. Ether counts as one more variable.
struct Footprint {
  void add(const Program &program, const Effect &effect) {
    if (effect.kind == Kind::Load)
      reads.insert(effect.variable);
    else if (effect.kind == Kind::Store)
      writes.insert(effect.variable);
    else if (effect.kind == Kind::Payment)
      money.insert(effect.asset.isZero() ? program.ether : program.tokens);
  }
  using Variables = SmallPtrSet<const Variable *, 8>;

  static bool meet(const Variables &a, const Variables &b) {
    return any_of(a, [&](const Variable *one) { return b.contains(one); });
  }
  /// Payments commute with each other, but not with a look at the balance.
  bool affects(const Footprint &other) const {
    return meet(writes, other.reads) || meet(writes, other.writes) ||
           meet(money, other.reads);
  }
  bool commutesWith(const Footprint &other) const {
    return !affects(other) && !other.affects(*this);
  }

  Variables reads, writes, money;
};

/// A function, cut at the first place where it calls out.
class Window {
public:
  Window(Binder &binder, const Function &outer, ArrayRef<const Effect *> outs);

  /// The functions that can be called back, and whose timing then matters.
  SmallVector<const Function *> findIntruders() const;

private:
  bool isLockedOut(const Function &inner) const;

  Binder &binder;
  Footprint before, after;
  /// The variables that hold one constant during every call-out.
  MapVector<const Variable *, Term> held;
};
} // namespace

Window::Window(Binder &binder, const Function &outer,
               ArrayRef<const Effect *> outs)
    : binder(binder) {
  bool inLoop = any_of(outs, std::mem_fn(&Effect::inLoop));
  for (const Effect &effect : outer.shape.effects) {
    bool repeats = inLoop && effect.inLoop;
    if (&effect <= outs.back() || repeats)
      before.add(binder.program, effect);
    if (&effect > outs.front() || repeats)
      after.add(binder.program, effect);
    if (effect.kind != Kind::Store || (&effect > outs.back() && !repeats))
      continue;
    bool isCertain =
        &effect < outs.front() && !effect.inLoop &&
        all_of(
            outs,
            [&](const Effect *out) {
              return all_of(conjuncts(effect.condition), [&](Term part) {
                return part.isTrue() ||
                       is_contained(conjuncts(out->condition), part);
              });
            });
    if (isCertain && effect.keys.empty() && effect.value.isConstant())
      held[effect.variable] = effect.value;
    else
      held.erase(effect.variable);
  }
}

bool Window::isLockedOut(const Function &inner) const {
  Rewriter during;
  for (auto [variable, value] : held) {
    // A shape starts with transient storage cleared, which hides its test.
    if (variable->is(bmg::Place::Transient) && !value.isZero() &&
        any_of(inner.shape.effectsOf(Kind::Load), [&](const Effect &load) {
          auto guards = [](mlir::Operation *user) {
            return isa<evm::IsZeroOp>(user) &&
                   any_of(user->getUsers(), [](mlir::Operation *next) {
                     auto require = dyn_cast<bmg::RequireOp>(next);
                     return require && !require.getPredicate();
                   });
          };
          return load.variable == variable && !load.inLoop &&
                 any_of(load.op->getUsers(), guards);
        }))
      return true;
    during.replace(binder.facts.state.read(*variable), value);
  }
  return any_of(inner.shape.effectsOf(Kind::Require), [&](const Effect &guard) {
    return !guard.inLoop &&
           during(implies(guard.condition, guard.value)).isFalse();
  });
}

SmallVector<const Function *> Window::findIntruders() const {
  SmallVector<const Function *> open, conflicting;
  bool allComeEarlier = true, canUnlock = false;
  for (const Function &inner : drop_begin(binder.facts.functions)) {
    if (binder.trust.isOwnerOnly(inner) || isLockedOut(inner))
      continue;
    Footprint own;
    for (const Effect &effect : inner.shape.effects)
      own.add(binder.program, effect);
    open.push_back(&inner);
    allComeEarlier &= own.commutesWith(before);
    if (!own.commutesWith(after))
      conflicting.push_back(&inner);
    canUnlock |= any_of(make_first_range(held), [&](const Variable *lock) {
      return own.writes.contains(lock);
    });
  }
  if (!canUnlock)
    return allComeEarlier ? decltype(open)() : conflicting;
  Window unlocked = *this;
  unlocked.held.clear();
  return unlocked.findIntruders();
}

/// That there is enough ether to pay `out` twice, and that the payee's entries
/// which `outer` only updates afterwards hold something.
static Term isWorthRobbing(const Facts &facts, const Function &outer,
                           const Effect &out) {
  Terms parts;
  if (out.kind == Kind::Payment)
    parts.push_back(out.value + out.value <=
                    facts.state.read(*facts.program.ether));
  for (const Effect *write : outer.writes)
    if (write > &out && is_contained(write->keys, out.to) &&
        !facts.isFlag(*write->variable))
      parts.push_back(asCondition(facts.placeOf(*write)));
  return allOf(facts.pool, parts);
}

/// Looks for a state in which `out` pays a person, and tries each intruder from
/// there. A second round can leave enough ether to pay twice.
static std::optional<Witness> findWitness(const Performance &done,
                                          const Effect &out,
                                          ArrayRef<const Function *> intruders,
                                          SolverContext &context,
                                          unsigned depth) {
  Binding &binding = *done.binding;
  const Facts &facts = binding.facts;
  const Function &outer = *done.function;
  Term pays = binding.happens({itemOf(facts, outer, out)}, outer) &
              (facts.pool.number(Cast::FirstUser) <= out.to) &
              (out.to <= facts.pool.number(Cast::LastUser));
  static const Rule rule{};
  // As strict goals, they do not keep earlier steps from paying.
  SmallVector<Goal, 2> goals = {{&outer, &rule, pays, true}};
  if (Term rich = pays & isWorthRobbing(facts, outer, out); rich != pays)
    goals.insert(goals.begin(), {&outer, &rule, rich, true});
  Monitor monitor(binding, goals);
  Search search(monitor, context, depth, etherBits);
  SmallVector<const Goal *> open(make_pointer_range(goals));
  for (unsigned round = 0; round < 2; ++round) {
    search.addRound(open);
    for (const Goal &goal : goals)
      if (SearchResult result = search.find(goal,
                                            [&](const Script &script) {
                                              return callBack(binding, script,
                                                              out, intruders);
                                            });
          result.witness)
        return result.witness;
  }
  return std::nullopt;
}

static void check(const Performance &done, SolverContext &context,
                  const CheckSettings &options) {
  Binder &binder = done.binding->binder;
  const Function &outer = *done.function;
  bmg::TransitionOp transition = outer.transition();
  auto builder = mlir::OpBuilder::atBlockEnd(binder.program.contract.getBody());
  auto verdict = bmg::VerdictOp::create(
      builder, transition.getLoc(), transition.getSymName(), "call.reentry",
      bmg::Outcome::NotApplicable, "high",
      "applies only when the action calls out with gas to spare", nullptr,
      builder.getStrArrayAttr({}), builder.getStrArrayAttr({}), nullptr);
  SmallVector<const Effect *> outs;
  for (const Effect &effect : outer.shape.effects)
    if (callsOut(binder, effect))
      outs.push_back(&effect);
  if (outs.empty())
    return;

  SmallVector<StringRef> assumes = assumedCallees(binder.program);
  verdict.setAssumesAttr(builder.getStrArrayAttr(assumes));
  verdict.setMessage("a payee that calls back in can break no rule that holds "
                     "without that");
  verdict.setOutcome(bmg::Outcome::Unknown);
  if (binder.program.contract
          .walk([](bmg::ClobberOp) { return mlir::WalkResult::interrupt(); })
          .wasInterrupted())
    return verdict.setReason(
        "some code that could be called back is not known");
  SmallVector<const Function *> intruders =
      Window(binder, outer, outs).findIntruders();
  if (intruders.empty())
    return verdict.setOutcome(bmg::Outcome::Holds);
  for (const Effect *out : outs)
    if (std::optional<Witness> witness =
            findWitness(done, *out, intruders, context, options.depth)) {
      verdict.setOutcome(bmg::Outcome::Violated);
      verdict.setMessage("a payee that calls back in gets more out than it "
                         "could by one call after another");
      verdict.setWitness(witness->toJson());
      return verdict->setLoc(out->op->getLoc());
    }
  verdict.setReason("a payee can call " +
                    displayName(intruders[0]->transition()) +
                    " before the function has finished, but no gain from that "
                    "was found");
}

void vetsc::checkReentry(Binder &binder, SolverContext &context,
                         const CheckSettings &options) {
  SmallPtrSet<const Function *, 8> checked;
  for (const Performance &done : binder.performances())
    if (checked.insert(done.function).second)
      check(done, context, options);
}
