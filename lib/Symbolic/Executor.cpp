//===- Executor.cpp - runs a transition's straight-line ops on terms ------===//

#include "lib/Symbolic/Executor.h"

#include "lib/Solver/Rewriter.h"
#include "lib/Symbolic/Words.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace llvm;
using namespace vetsc;

Step vetsc::execute(Program &program, bmg::TransitionOp transition,
                    const State &before, std::shared_ptr<StepInputs> inputs,
                    Purpose purpose) {
  Step step;
  step.transition = transition;
  step.inputs = std::move(inputs);
  step.before = step.after = before;
  Executor(program, step, purpose).run();
  return step;
}

Executor::Executor(Program &program, Step &step, Purpose purpose)
    : program(program), pool(program.pool), step(step), inputs(*step.inputs),
      purpose(purpose), current(step.transition), path(pool.truth(true)) {}

void Executor::run() {
  if (Term value = step.callValue(); !value.isZero()) {
    Effect &arrival = record(Effect::Kind::Payment, path);
    arrival.asset = pool.zero();
    arrival.from = inputs.caller();
    arrival.to = inputs.self();
    arrival.value = value;
  }
  if (purpose != Purpose::Shape) {
    Term value = step.callValue();
    Term ether = step.before.read(*program.ether);
    Term received = step.before.read(*program.received);
    append_values(requirements,
                  negate(asCondition(step.before.read(*program.destroyed))),
                  differ(inputs.caller(), inputs.self()),
                  negate(isLinked(inputs.caller())), ether <= received,
                  received + value < pool.number(powerOfTwo(etherBits)));
    if (!value.isZero()) {
      store(*program.ether, {}, ether + value, path);
      store(*program.received, {}, received + value, path);
    }
  }
  for (const Variable &variable : program.variables)
    if (variable.is(bmg::Place::Transient))
      step.after.update(
          variable, [always = path](ArrayRef<Term>) { return always; },
          [&variable](ArrayRef<Term>) { return variable.initial; });
  if (step.transition)
    runBlock(*step.transition.getBody());
  step.succeeds = allOf(pool, requirements);
}

void Executor::runBlock(mlir::Block &block) {
  for (mlir::Operation &op : block) {
    current = &op;
    if (isa<bmg::Predicated>(op))
      runOp(op);
    else if (op.getNumResults() == 1) {
      Term result = compute(op);
      step.values[op.getResult(0)] = result;
    }
  }
}

Terms Executor::words(mlir::ValueRange values) const {
  return map_to_vector<2>(values, [&](mlir::Value v) { return word(v); });
}

Term Executor::condition() const {
  auto effect = dyn_cast<bmg::Predicated>(current);
  return effect && effect.getPredicate() ? path & truth(effect.getPredicate())
                                         : path;
}

Term Executor::compute(mlir::Operation &op) {
  auto truths = [&] {
    return map_to_vector(op.getOperands(),
                         [&](mlir::Value v) { return truth(v); });
  };
  Terms operands = words(op.getOperands());
  return TypeSwitch<mlir::Operation *, Term>(&op)
      .Case(
          [&](evm::ConstantOp op) { return pool.word(*evm::getConstant(op)); })
      .Case([&](evm::EnvOp op) {
        return op.getOpcode() == Opcode::CallValue
                   ? step.callValue()
                   : inputs.environment(op.getOpcode());
      })
      .Case([&](evm::ArgOp op) { return inputs.argument(op, operands); })
      .Case([&](evm::HashOp op) { return inputs.hash(op, operands); })
      .Case([&](bmg::LoadOp op) {
        return load(program.variable(op.getVarAttr()), operands);
      })
      .Case([&](bmg::SelectOp op) {
        return choose(truth(op.getCondition()), operands[1], operands[2]);
      })
      .Case([&](bmg::AllOp) { return allOf(pool, truths()); })
      .Case([&](bmg::AnyOp) { return anyOf(pool, truths()); })
      .Case([&](bmg::OverflowsOp op) {
        if (purpose == Purpose::Shape)
          return pool.truth(false);
        return pool.word(Word::allOnes()) < (op.getOpcode() == Opcode::Add
                                                 ? operands[0] + operands[1]
                                                 : operands[0] * operands[1]);
      })
      .Case([&](bmg::BalanceOp) { return load(*program.ether, {}); })
      .Case([&](bmg::CodeSizeOp) { return inputs.codeSize(operands[0]); })
      .Case([&](bmg::BlockHashOp) { return inputs.blockHash(operands[0]); })
      .Case([&](evm::ArithmeticOp op) {
        return evaluateOpcode(program, op.getOpcode(), operands,
                              purpose != Purpose::Shape);
      })
      .Default([&](mlir::Operation *op) {
        return inputs.unknown(op->getResult(0), operands);
      });
}

void Executor::runOp(mlir::Operation &op) {
  TypeSwitch<mlir::Operation *>(&op)
      .Case([&](bmg::StoreOp op) {
        const Variable &variable = program.variable(op.getVarAttr());
        Term value = word(op.getValue());
        store(variable, words(op.getKeys()),
              purpose == Purpose::Shape ? value : wrap(value, variable.bits),
              condition());
      })
      .Case([&](bmg::ClearOp op) { clear(op); })
      .Case([&](bmg::RequireOp op) {
        require(condition(), truth(op.getCondition()));
      })
      .Case([&](bmg::PayOp op) {
        Term to = word(op.getTo());
        Term ok = pay(pool.zero(), inputs.self(), to, word(op.getAmount()),
                      inputs.accepts(op, to));
        step.values[op.getOk()] = ok;
      })
      .Case([&](bmg::CallOp op) { runCall(op); })
      .Case([&](bmg::SelfDestructOp op) { selfDestruct(word(op.getTo())); })
      .Case([&](bmg::LoopOp op) { runLoop(op); })
      .Case([&](bmg::ClobberOp op) {
        // A witness may ignore it, since the real EVM has the last word.
        if (purpose == Purpose::Proof)
          for (const Variable &variable : program.variables)
            if (op.getHashed() ? variable.op && variable.op.isHashed()
                               : !variable.is(bmg::Place::Immutable) ||
                                     step.transition == program.constructor)
              forget(variable, condition());
      });
}

Effect &Executor::record(Effect::Kind kind, Term when) {
  Effect &effect = step.effects.emplace_back(Effect{kind, current, when});
  effect.inLoop = loopDepth > 0;
  return effect;
}

void Executor::require(Term when, Term fact) {
  requirements.push_back(implies(when, fact));
  record(Effect::Kind::Require, when).value = fact;
}

Term Executor::load(const Variable &variable, ArrayRef<Term> keys) {
  Effect &effect = record(Effect::Kind::Load, path);
  effect.variable = &variable;
  effect.keys = Terms(keys);
  return effect.old = step.after.read(variable, keys);
}

void Executor::store(const Variable &variable, ArrayRef<Term> keys, Term value,
                     Term when) {
  if (when.isFalse())
    return;
  // An optimiser computes the values of two branches at once, and stores apart.
  if (purpose == Purpose::Shape && !when.isTrue()) {
    Rewriter onPath;
    for (Term fact : conjuncts(when))
      onPath.replace(fact, pool.truth(true))
          .replace(negate(fact), pool.truth(false));
    value = onPath(value);
  }
  Effect &effect = record(Effect::Kind::Store, when);
  effect.variable = &variable;
  effect.keys = Terms(keys);
  effect.old = step.after.read(variable, keys);
  effect.value = value;
  // Dataflow is clearer if keys that differ in form are taken to differ.
  auto matches = [when, own = Terms(keys),
                  byForm = purpose == Purpose::Shape](ArrayRef<Term> read) {
    return when & (byForm ? when.pool().truth(read == ArrayRef(own))
                          : equalKeys(when.pool(), read, own));
  };
  step.after.update(variable, matches,
                    [value](ArrayRef<Term>) { return value; });
}

void Executor::clear(bmg::ClearOp op) {
  const Variable &variable = program.variable(op.getVarAttr());
  Terms outer = words(op.getKeys());
  Term from = word(op.getFrom()), to = word(op.getTo()), when = condition();
  Effect &effect = record(Effect::Kind::Store, when & (from < to));
  effect.variable = &variable;
  effect.keys = outer;
  while (effect.keys.size() < variable.numKeys)
    effect.keys.push_back(pool.fresh("cleared", Range::ofBits(Word::numBits)));
  effect.old = pool.fresh("cleared", Range::all());
  effect.value = variable.initial;
  effect.inLoop = true;
  if (purpose == Purpose::Shape)
    return;
  auto matches = [=](ArrayRef<Term> read) {
    Term index = read[outer.size()];
    return when & equalKeys(when.pool(), read, outer) & (from <= index) &
           (index < to);
  };
  step.after.update(variable, matches,
                    [&variable](ArrayRef<Term>) { return variable.initial; });
}

void Executor::forget(const Variable &variable, Term when) {
  Effect &effect = record(Effect::Kind::Store, when);
  effect.variable = &variable;
  for (unsigned i = 0; i < variable.numKeys; ++i)
    effect.keys.push_back(pool.fresh("any", Range::ofBits(Word::numBits)));
  effect.old = pool.fresh("any", Range::all());
  effect.value = pool.fresh("any", variable.range);
  const Symbol *any = pool.declare("any", variable.range);
  step.after.update(
      variable, [when](ArrayRef<Term>) { return when; },
      [any, when](ArrayRef<Term> keys) {
        return when.pool().apply(any, keys);
      });
}
