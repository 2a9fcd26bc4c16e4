//===- Solver.h - decides terms with Z3 -----------------------------------===//

#ifndef VETSC_LIB_SOLVER_SOLVER_H
#define VETSC_LIB_SOLVER_SOLVER_H

#include "lib/Solver/Term.h"

#include <chrono>
#include <memory>

namespace vetsc {

/// What the solvers of one contract share: Z3, which starts on first use, and
/// the wall-clock backstop.
class SolverContext {
public:
  using Clock = std::chrono::steady_clock;

  explicit SolverContext(Clock::time_point deadline = Clock::time_point::max());
  ~SolverContext();

  bool isOutOfTime() const { return Clock::now() >= deadline; }
  /// Whether the contract has had its share of Z3's steps. Checks still run,
  /// but callers then leave out their dearer methods.
  bool isSpent() const;

private:
  friend class Solver;
  struct Backend;
  Backend &backend();

  Clock::time_point deadline;
  uint64_t stepsTaken = 0;
  std::unique_ptr<Backend> started;
};

enum class Satisfiable { Yes, No, Unknown };

/// An incremental solver. It only ever sees linear arithmetic, on which a
/// budget of steps is repeatable; other terms are functions with a few lemmas.
/// So `No` is always right, and `Yes` is right after `checkExactly`.
class Solver {
public:
  /// `budget` bounds each check, in Z3's steps.
  Solver(SolverContext &context, unsigned budget);
  ~Solver();

  void assume(Term fact);
  /// Whether the facts and `conditions` can all hold.
  Satisfiable check(llvm::ArrayRef<Term> conditions);
  /// As `check`, but corrects the model until nonlinear terms are right in it.
  Satisfiable checkExactly(llvm::ArrayRef<Term> conditions);

  /// As `checkExactly`, with as many of `wishes` as it quickly finds possible.
  Satisfiable checkPreferring(llvm::ArrayRef<Term> conditions, Terms wishes);

  /// The constant that `term` is in the model of the last `Yes`.
  Term valueOf(Term term);

private:
  struct Session;
  std::unique_ptr<Session> session;
};

} // namespace vetsc

#endif // VETSC_LIB_SOLVER_SOLVER_H
