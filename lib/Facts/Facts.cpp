//===- Facts.cpp - runs each entry point once, and sorts its effects ------===//

#include "lib/Facts/Facts.h"

#include "lib/Dialect/BMG/Members.h"
#include "lib/Solver/Rewriter.h"

#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace vetsc;

namespace {
/// Each function has its own arguments, but all share one caller and one block.
class ShapeInputs : public StepInputs {
public:
  ShapeInputs(Program &program, StepInputs &shared)
      : StepInputs(program), shared(shared) {}

  Term environment(Opcode opcode) override {
    return shared.environment(opcode);
  }
  Term holder(Term token, Term id) override { return shared.holder(token, id); }

private:
  StepInputs &shared;
};
} // namespace

static bool isText(const Variable &variable) {
  return variable.is(bmg::VarKind::StringContent) ||
         variable.is(bmg::VarKind::StringLength);
}

bool vetsc::checksOverflow(Term condition) {
  if (condition.kind() == Term::Kind::Not)
    return checksOverflow(condition[0]);
  constexpr unsigned hugeBits = 200;
  return condition.kind() == Term::Kind::AtMost &&
         any_of(condition.operands(), [](Term side) {
           return LinearForm(side).constant.getActiveBits() > hugeBits;
         });
}

Facts::Facts(Program &program)
    : program(program), pool(program.pool), state(State::arbitrary(program)),
      inputs(program), caller(inputs.caller()), self(inputs.self()),
      time(inputs.environment(Opcode::Timestamp)),
      number(inputs.environment(Opcode::Number)),
      writers(program.variables.size()) {
  addFunction(program.constructor);
  for (bmg::TransitionOp transition : program.transitions)
    addFunction(transition);

  std::vector<bool> isLock = findLocks();
  for (Function &function : functions) {
    erase_if(function.writes, [&](const Effect *write) {
      return isLock[write->variable->index];
    });
    for (const Effect *write : function.writes)
      writers[write->variable->index].push_back({&function, write});

    Terms conditions;
    for (const Effect *effect : concat<const Effect *>(
             function.writes, function.payments, function.moves))
      conditions.push_back(effect->condition);
    function.admission = allOf(pool, function.guards);
    if (!conditions.empty())
      function.admission = function.admission & anyOf(pool, conditions);
  }
}

static void collectTerms(Function &function) {
  SetVector<Term> seen;
  for (const Effect &effect : function.shape.effects) {
    Terms roots = effect.keys;
    append_values(roots, effect.condition, effect.value, effect.to);
    for (Term root : roots)
      if (root)
        walk(root, [&](Term term) { return seen.insert(term); });
  }
  for (Term term : seen)
    if (term.symbol())
      function.symbols.push_back(term);
    else if (is_contained({Term::Kind::Equal, Term::Kind::AtMost},
                          term.kind()) &&
             !checksOverflow(term))
      function.comparisons.push_back(term);
}

/// The branch that chooses the payee or the amount. A comparison of numbers is
/// a minimum or a maximum, and so just part of the amount.
static Term findBranch(const Effect &payment) {
  if (payment.to.kind() == Term::Kind::Choice)
    return payment.to[0];
  bool isChosen = payment.value.kind() == Term::Kind::Choice &&
                  !anySubterm(payment.value[0], [](Term term) {
                    return term.kind() == Term::Kind::AtMost;
                  });
  return isChosen ? payment.value[0] : Term();
}

/// Code often settles with all parties by one transfer, after branches that say
/// who gets what. Each case is a payment of its own.
static void addPayment(Function &function, const Effect &payment,
                       unsigned depth = 0) {
  constexpr unsigned maxDepth = 4;
  Term branch = depth < maxDepth ? findBranch(payment) : Term();
  if (!branch)
    return function.payments.push_back(&payment);
  for (bool isTaken : {true, false}) {
    Term holds = isTaken ? branch : negate(branch);
    Rewriter given;
    given.replace(branch, branch.pool().truth(isTaken));
    Effect own = payment;
    own.to = given(own.to);
    own.value = given(own.value);
    own.condition = own.condition & holds;
    own.picked = own.picked ? own.picked & holds : holds;
    if (!own.value.isZero() && !own.condition.isFalse())
      addPayment(function, function.cases.emplace_back(own), depth + 1);
  }
}

void Facts::addFunction(bmg::TransitionOp transition) {
  Function &function = functions.emplace_back();
  function.isConstructor = functions.size() == 1;
  function.shape =
      execute(program, transition, state,
              std::make_shared<ShapeInputs>(program, inputs), Purpose::Shape);

  for (const Effect &effect : function.shape.effects)
    switch (effect.kind) {
    case Effect::Kind::Load:
      function.reads.push_back(&effect);
      break;
    case Effect::Kind::Store:
      if (effect.value != effect.old && !isText(*effect.variable) &&
          !effect.variable->is(bmg::Place::Ether))
        function.writes.push_back(&effect);
      else if (effect.variable->is(bmg::VarKind::StringLength))
        function.texts.push_back(&effect);
      break;
    case Effect::Kind::Require:
      append_range(function.guards,
                   conjuncts(implies(effect.condition, effect.value)));
      break;
    case Effect::Kind::Payment:
      if (effect.from == caller)
        function.stake.push_back(effect.value);
      if (effect.to == self)
        function.arrivals.push_back(&effect);
      else
        addPayment(function, effect);
      break;
    case Effect::Kind::Move:
      function.moves.push_back(&effect);
      break;
    case Effect::Kind::Call:
      if (program.tokenCalls.lookup(effect.op) == TokenCall::None)
        function.calls.push_back(&effect);
      break;
    }
  collectTerms(function);
}

/// A lock against re-entry is set and reset by each function that uses it.
std::vector<bool> Facts::findLocks() const {
  std::vector<bool> isLock(program.variables.size(), false), isOther = isLock;
  for (const Function &function : drop_begin(functions)) {
    MapVector<const Variable *, SmallVector<const Effect *, 2>> stores;
    for (const Effect *write : function.writes)
      stores[write->variable].push_back(write);
    for (const auto &[variable, own] : stores) {
      bool locks = variable->numKeys == 0 && own.size() >= 2 &&
                   own.front()->condition == own.back()->condition &&
                   own.front()->value.isConstant() &&
                   own.back()->value.isConstant();
      (locks ? isLock : isOther)[variable->index] = true;
    }
  }
  for (size_t i = 0; i < isLock.size(); ++i)
    isLock[i] = isLock[i] && !isOther[i];
  return isLock;
}

bool Facts::isFlag(const Variable &variable) const {
  constexpr unsigned flagBits = 8, maxPhase = 16;
  if (!variable.is(bmg::VarKind::Value))
    return variable.bits == 1;
  bool isSet = false;
  for (const Site &writer : writersOf(variable))
    for (Term value : branchesOf(writer.effect->value)) {
      bool isPhase = value.isConstant() && value.value() < maxPhase;
      if (!isPhase && (variable.bits > flagBits || changeOf(*writer.effect)))
        return false;
      isSet |= isPhase || value.range().high <= 1;
    }
  return isSet;
}

bool Facts::isAddress(const Variable &variable) const {
  return variable.bits == addressBits ||
         any_of(writersOf(variable), [](const Site &writer) {
           Term value = writer.effect->value;
           return !value.isConstant() &&
                  value.range().high.getActiveBits() == addressBits;
         });
}

Terms Facts::constantsOf(const Variable &variable) const {
  SmallSetVector<Term, 4> constants;
  constants.insert(variable.initial);
  for (const Site &writer : writersOf(variable))
    for (Term value : branchesOf(writer.effect->value))
      if (value.isConstant() || isFlag(variable))
        constants.insert(value.isConstant() ? value : pool.number(1));
  return Terms(constants.getArrayRef());
}

static Term changeFrom(Term before, Term after) {
  if (before.isConstant())
    return {};
  LinearForm old(before), change(after - before);
  for (const auto &[term, factor] : old.summands)
    if (is_contained(make_first_range(change.summands), term))
      return {};
  return change.build();
}

Term vetsc::changeOf(const Effect &store) {
  // The stores of other branches come first, and wrap what this one read.
  for (Term old = store.old;;
       old = old[old[2].kind() == Term::Kind::Sum ? 1 : 2]) {
    if (Term change = changeFrom(old, store.value))
      return change;
    if (old.kind() != Term::Kind::Choice)
      return {};
  }
}

bool vetsc::isIncrease(Term change) {
  LinearForm form(change);
  if (form.summands.empty())
    return form.constant > 0;
  return any_of(make_second_range(form.summands),
                [](const Integer &factor) { return factor > 0; });
}

bool vetsc::isDecrease(Term change) {
  return !change.isZero() && !isIncrease(change);
}

Terms vetsc::branchesOf(Term term) {
  Terms branches;
  walk(term, [&](Term part) {
    if (part.isBool())
      return false;
    if (part.kind() != Term::Kind::Choice)
      branches.push_back(part);
    return part.kind() == Term::Kind::Choice;
  });
  return branches;
}

bool vetsc::makesKey(const Effect &store, Term key) {
  return (store.value - store.old) == key.pool().number(1) &&
         (key == store.old || key == store.value);
}

const Effect *vetsc::findCounter(const Function &function, Term key) {
  for (const Effect *write : function.writes)
    if ((key == write->old || key == write->value) && makesKey(*write, key))
      return write;
  return nullptr;
}

static bool hasTokenSelector(const Function &function) {
  constexpr uint32_t selectors[] = {
      0xa9059cbb, // transfer
      0x23b872dd, // transferFrom
      0x095ea7b3, // approve
      0x39509351, // increaseAllowance
      0xa457c2d7, // decreaseAllowance
      0x42842e0e, // safeTransferFrom
      0xb88d4fde, // safeTransferFrom, with data
      0xa22cb465, // setApprovalForAll
  };
  return function.transition() &&
         is_contained(selectors, function.transition().getSelector());
}

/// Whether the contract, or else its `member`, is a token. A bank may have a
/// `transfer` too; only a token has `approve` beside it.
static bool isToken(const Facts &facts, bmg::MemberOp member) {
  return count_if(facts.functions, [&](const Function &function) {
           return hasTokenSelector(function) &&
                  bmg::getMember(function.transition()) == member;
         }) > 1;
}

bool vetsc::isOfLinkedToken(const Facts &facts, const Variable &variable) {
  return variable.member && isToken(facts, variable.member);
}

bool vetsc::isStandard(const Facts &facts, const Function &function) {
  return hasTokenSelector(function) &&
         isToken(facts, bmg::getMember(function.transition()));
}

bool vetsc::isAppended(const Site &site) {
  return site.effect->variable && any_of(site.effect->keys, [&](Term key) {
           return findCounter(*site.function, key);
         });
}
