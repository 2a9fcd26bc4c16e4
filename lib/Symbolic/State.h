//===- State.h - a contract's state, as terms -----------------------------===//

#ifndef VETSC_LIB_SYMBOLIC_STATE_H
#define VETSC_LIB_SYMBOLIC_STATE_H

#include "lib/Symbolic/Program.h"

namespace vetsc {

/// A base and the updates made since. Reads are resolved against the updates
/// here, so the solver needs no theory of arrays. Cheap to copy.
class State {
public:
  using Base = std::function<Term(const Variable &, llvm::ArrayRef<Term>)>;
  /// A term that depends on the keys that are read.
  using OfKeys = std::function<Term(llvm::ArrayRef<Term>)>;

  State() = default;
  State(const Program &program, Base base);

  /// The state before any deployment.
  static State initial(const Program &program);
  /// Any state at all. Its symbols are loads, and its own.
  static State arbitrary(Program &program);

  Term read(const Variable &variable, llvm::ArrayRef<Term> keys = {}) const;
  /// Where `matches` holds, the variable becomes `value`.
  void update(const Variable &variable, OfKeys matches, OfKeys value);

  /// This state if `condition` holds, else `earlier`, from which it derives.
  State onlyIf(Term condition, const State &earlier) const;

private:
  struct Update {
    OfKeys matches, value;
    std::shared_ptr<const Update> previous;
  };

  std::shared_ptr<const Base> base;
  std::vector<std::shared_ptr<const Update>> latest;
};

} // namespace vetsc

#endif // VETSC_LIB_SYMBOLIC_STATE_H
