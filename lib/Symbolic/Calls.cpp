//===- Calls.cpp - payments, tokens and other contracts, on terms ---------===//

#include "lib/Symbolic/Executor.h"

using namespace llvm;
using namespace vetsc;

Term Executor::isLinked(Term account) const {
  Terms ways;
  for (bmg::MemberOp member : program.members)
    if (Term address = pool.word(member.getAddress());
        program.isMember(address))
      ways.push_back(equal(account, address));
  for (const Variable &variable : program.variables)
    if (variable.is(bmg::Place::Exists))
      ways.push_back(asCondition(step.after.read(variable, account)));
  return anyOf(pool, ways);
}

/// Returns whether the payment is made, if it is tried.
Term Executor::pay(Term asset, Term from, Term to, Term amount, Term accepted) {
  Term self = inputs.self(), when = condition();
  Term ok = pool.truth(true);
  // A linked token's own code, which precedes the call, keeps its balances.
  if (purpose != Purpose::Shape && program.isMember(asset)) {
    ok = accepted;
  } else if (purpose != Purpose::Shape) {
    bool isEther = asset.isZero();
    const Variable &holdings = isEther ? *program.ether : *program.tokens;
    ArrayRef<Term> keys = isEther ? ArrayRef<Term>() : asset;
    Term held = step.after.read(holdings, keys);
    Term gives = equal(from, self) | isLinked(from);
    Term gets = equal(to, self) | isLinked(to);
    ok = accepted & implies(gives, amount <= held) &
         (amount < pool.number(powerOfTwo(amountBits)));
    store(holdings, keys, held - amount, when & ok & gives & negate(gets));
    if (!isEther)
      store(holdings, keys, held + amount, when & ok & gets & negate(gives));
  }
  Effect &effect = record(Effect::Kind::Payment, when & ok);
  effect.asset = asset;
  effect.from = from;
  effect.to = to;
  effect.value = amount;
  return ok;
}

Term Executor::holderOf(Term token, Term id) {
  if (purpose == Purpose::Shape)
    return inputs.holder(token, id);
  Term holder = step.holderOf(program, token, id);
  for (const Effect &move : step.effectsOf(Effect::Kind::Move))
    holder = choose(move.condition & equal(move.asset, token) &
                        equal(move.value, id),
                    move.to, holder);
  return holder;
}

Term Executor::moveItem(Term token, Term from, Term to, Term id,
                        Term accepted) {
  Term ok = pool.truth(true);
  if (purpose != Purpose::Shape) {
    ok = accepted & equal(holderOf(token, id), from) & asCondition(to);
    if (!program.isMember(token))
      store(*program.custody, {token, id}, asNumber(equal(to, inputs.self())),
            condition() & ok);
  }
  Effect &effect = record(Effect::Kind::Move, condition() & ok);
  effect.asset = token;
  effect.from = from;
  effect.to = to;
  effect.value = id;
  return ok;
}

void Executor::runCall(bmg::CallOp op) {
  Terms args = words(op.getArgs());
  bool creates = op.getKind() == bmg::CallKind::Create;
  Term self = inputs.self(), one = pool.number(1), when = condition();
  Term callee = creates ? inputs.answer(op->getResult(0), self, args)
                        : word(op.getCallee());
  Term ok =
      purpose == Purpose::Shape ? pool.truth(true) : inputs.accepts(op, callee);
  if (op.getValue() && !word(op.getValue()).isZero())
    ok = pay(pool.zero(), self, callee, word(op.getValue()), ok);

  Terms answers;
  for (mlir::Value answer : op.getAnswers())
    answers.push_back(
        inputs.answer(cast<mlir::OpResult>(answer), callee, args));
  Term known;
  switch (program.tokenCalls.lookup(op)) {
  case TokenCall::Transfer:
    ok = pay(callee, self, args[0], args[1], ok);
    known = one;
    break;
  case TokenCall::TransferFrom:
    ok = pay(callee, args[0], args[1], args[2], ok);
    known = one;
    break;
  case TokenCall::BalanceOf:
    if (args[0] == self)
      known = load(*program.tokens, callee);
    break;
  case TokenCall::MoveItem:
    ok = moveItem(callee, args[0], args[1], args[2], ok);
    break;
  case TokenCall::OwnerOf:
    known = holderOf(callee, args[0]);
    // What was handed to the contract stays there until the contract moves it.
    if (purpose != Purpose::Shape && !program.isMember(callee))
      store(*program.custody, {callee, args[0]}, one,
            when & equal(known, self));
    break;
  default:
    break;
  }
  if (known && !answers.empty())
    answers[0] = known;

  step.values[op.getOk()] = creates ? choose(ok, callee, pool.zero()) : ok;
  for (auto [result, answer] : zip_equal(op.getAnswers(), answers))
    step.values[result] = answer;
  Effect &effect = record(Effect::Kind::Call, when & ok);
  effect.to = callee;
  effect.keys = args;
  effect.answers = answers;
}

void Executor::selfDestruct(Term to) {
  pay(pool.zero(), inputs.self(), to, load(*program.ether, {}),
      pool.truth(true));
  store(*program.destroyed, {}, pool.number(1), condition());
}
