//===- Rewriter.h - visits terms, and substitutes in them -----------------===//

#ifndef VETSC_LIB_SOLVER_REWRITER_H
#define VETSC_LIB_SOLVER_REWRITER_H

#include "lib/Solver/Term.h"

#include <functional>

namespace vetsc {

/// Calls `visit` once on `root` and on each term below it, parents first.
/// Skips the operands of a term for which it returns false.
void walk(Term root, llvm::function_ref<bool(Term)> visit);

/// Whether `predicate` holds of `root` or of a term below it.
bool anySubterm(Term root, llvm::function_ref<bool(Term)> predicate);

inline bool contains(Term root, Term part) {
  return anySubterm(root, [&](Term term) { return term == part; });
}

/// A substitution. It simplifies again what it rebuilds, and remembers results.
class Rewriter {
public:
  /// Gives what an application becomes, from its rewritten operands, or null to
  /// apply the same symbol to them.
  using Rule = std::function<Term(const Symbol *, llvm::ArrayRef<Term>)>;

  explicit Rewriter(Rule rule = nullptr) : rule(std::move(rule)) {}

  Rewriter &replace(Term from, Term to) {
    results[from] = to;
    return *this;
  }
  Term operator()(Term term);

private:
  Term rebuild(Term term, llvm::ArrayRef<Term> operands);

  Rule rule;
  llvm::DenseMap<Term, Term> results;
};

inline Term substitute(Term term, Term from, Term to) {
  return Rewriter().replace(from, to)(term);
}

} // namespace vetsc

#endif // VETSC_LIB_SOLVER_REWRITER_H
