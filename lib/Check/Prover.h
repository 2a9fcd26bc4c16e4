//===- Prover.h - proves that no sequence of transactions reaches a goal --===//

#ifndef VETSC_LIB_CHECK_PROVER_H
#define VETSC_LIB_CHECK_PROVER_H

#include "lib/Check/Monitor.h"
#include "lib/Solver/Solver.h"

namespace vetsc {

/// Shows that no step reaches a goal from any state in which the invariants
/// hold. At first there are none.
class Prover {
public:
  Prover(Monitor &monitor, SolverContext &context);

  bool excludes(const Goal &goal);
  /// Guesses invariants for `goals`, and keeps those that are inductive
  /// together.
  void strengthen(llvm::ArrayRef<const Goal *> goals);

private:
  /// A function's step from any state, or the constructor's from the first.
  struct Transition {
    Step step;
    Observation seen;
    std::unique_ptr<Solver> solver;
  };
  struct Guess {
    Term general, before;
    bool isAlive = true;
  };

  Transition &transitionOf(const Function &function);
  Solver &solverOf(Transition &transition);
  bool growsSlowly(const Variable &variable);
  void boundSlowVariables();
  /// Gives up the guesses that `function` may break. Says if there were any.
  bool refute(const Function &function, llvm::MutableArrayRef<Guess> guesses,
              llvm::ArrayRef<Term> after);

  Monitor &monitor;
  const Facts &facts;
  SolverContext &context;
  /// The block of the latest transaction.
  Term lastTime, lastNumber;
  Terms invariants;
  /// Not ordered by address: the order in which solvers are freed decides how
  /// Z3 numbers later terms, and so which witness it finds.
  llvm::MapVector<const Function *, std::unique_ptr<Transition>> transitions;
};

} // namespace vetsc

#endif // VETSC_LIB_CHECK_PROVER_H
