//===- Step.cpp - the money that one transaction moves --------------------===//

#include "lib/Symbolic/Step.h"

using namespace llvm;
using namespace vetsc;

/// The sum of `amountOf` over the payments that are made.
static Term sumPayments(const Step &step,
                        function_ref<Term(const Effect &)> amountOf) {
  Term zero = step.succeeds.pool().zero(), sum = zero;
  for (const Effect &payment : step.effectsOf(Effect::Kind::Payment))
    sum = sum + choose(payment.condition, amountOf(payment), zero);
  return sum;
}

static Term valueIf(Term condition, const Effect &payment) {
  return choose(condition, payment.value, condition.pool().zero());
}

Term Step::callValue() const {
  return transition && transition.getMutability() == evm::Mutability::Payable
             ? inputs->environment(Opcode::CallValue)
             : inputs->caller().pool().zero();
}

Term Step::inflow() const {
  Term taken = sumPayments(*this, [&](const Effect &payment) {
    return payment.asset.isZero() || payment.from == inputs->self()
               ? succeeds.pool().zero()
               : valueIf(equal(payment.from, inputs->caller()), payment);
  });
  return choose(asCondition(taken), taken, callValue());
}

Term Step::sentTo(Term account) const {
  return sumPayments(*this, [&](const Effect &payment) {
    if (payment.shares)
      return account.pool().apply(payment.shares, account);
    return valueIf(equal(payment.to, account), payment);
  });
}

Term Step::outflow() const {
  return sumPayments(*this, [&](const Effect &payment) {
    Term self = inputs->self();
    return valueIf(equal(payment.from, self) & differ(payment.to, self),
                   payment);
  });
}

Term Step::holderOf(const Program &program, Term token, Term id) const {
  return choose(asCondition(before.read(*program.custody, {token, id})),
                inputs->self(), inputs->holder(token, id));
}
