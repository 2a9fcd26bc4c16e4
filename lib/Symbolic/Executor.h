//===- Executor.h - runs a transition on terms ----------------------------===//
//
// Private to this library: `execute` in Step.h is the way in.
//
//===----------------------------------------------------------------------===//

#ifndef VETSC_LIB_SYMBOLIC_EXECUTOR_H
#define VETSC_LIB_SYMBOLIC_EXECUTOR_H

#include "lib/Symbolic/Step.h"

namespace vetsc {

class Executor {
public:
  Executor(Program &program, Step &step, Purpose purpose);
  void run();

private:
  // Executor.cpp
  void runBlock(mlir::Block &block);
  void runOp(mlir::Operation &op);
  Term compute(mlir::Operation &op);
  Term word(mlir::Value value) const { return asNumber(step.values.at(value)); }
  Term truth(mlir::Value value) const {
    return asCondition(step.values.at(value));
  }
  Terms words(mlir::ValueRange values) const;
  /// The condition under which the op being run takes effect.
  Term condition() const;
  Effect &record(Effect::Kind kind, Term when);
  void require(Term when, Term fact);
  Term load(const Variable &variable, llvm::ArrayRef<Term> keys);
  void store(const Variable &variable, llvm::ArrayRef<Term> keys, Term value,
             Term when);
  void clear(bmg::ClearOp op);
  void forget(const Variable &variable, Term when);

  // Calls.cpp
  Term pay(Term asset, Term from, Term to, Term amount, Term accepted);
  /// That `account` is a linked contract.
  Term isLinked(Term account) const;
  Term holderOf(Term token, Term id);
  Term moveItem(Term token, Term from, Term to, Term id, Term accepted);
  void runCall(bmg::CallOp op);
  void selfDestruct(Term to);

  // Loops.cpp
  struct Turn {
    Term again;
    Terms next, results;
  };
  struct Probe;
  void runLoop(bmg::LoopOp op);
  Turn runTurn(bmg::LoopOp op, llvm::ArrayRef<Term> carried, Term when);
  Probe probe(bmg::LoopOp op, bool forgetsState);
  Terms sketchLoop(bmg::LoopOp op, Term when);
  Terms unrollLoop(bmg::LoopOp op, Term when);
  Terms summariseLoop(bmg::LoopOp op, Term when);
  Terms skipTurns(const Probe &any, llvm::ArrayRef<Term> start, Term when);
  void summariseEffect(const Probe &any, const Effect &effect, Term when);

  Program &program;
  TermPool &pool;
  Step &step;
  StepInputs &inputs;
  Purpose purpose;
  Terms requirements;
  mlir::Operation *current = nullptr;
  /// The condition under which the enclosing loops' turns run.
  Term path;
  unsigned loopDepth = 0;
  /// Turns that are left, for all loops together.
  unsigned turnBudget = 2000;
  /// The pool's size at which no turns are left either.
  const size_t termLimit = pool.size() + 4000;
};

} // namespace vetsc

#endif // VETSC_LIB_SYMBOLIC_EXECUTOR_H
