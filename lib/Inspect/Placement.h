//===- Placement.h - Where in a listing each value is written out ---------===//

#ifndef VETSC_LIB_INSPECT_PLACEMENT_H
#define VETSC_LIB_INSPECT_PLACEMENT_H

#include "lib/Inspect/Notation.h"

#include <deque>

namespace vetsc::inspect {

/// The body of an `if`, of a loop, or of the transition.
struct Nest {
  Nest *parent = nullptr;
  unsigned depth = 0;
  /// The condition of an `if`; else null.
  mlir::Value condition;
};

/// An operation that gets a line of its own.
struct Statement {
  mlir::Operation *op;
  Nest *nest;
};

/// Picks the statements of a transition: its effects, and the values that are
/// long, or are read before a write and used after it. Predicates become nests.
class Placement {
public:
  Placement(bmg::TransitionOp transition, const VariableNames &variables);

  /// In order. The body of a loop follows it, and ends with its yield.
  llvm::SmallVector<Statement> getStatements() const;

private:
  struct Entry {
    mlir::Operation *op;
    /// Null while a value has no use.
    Nest *nest = nullptr;
    /// The last position at which the value is written out.
    unsigned lastUse = 0;
    /// The operations in its expression, if it is not a statement.
    unsigned size = 1;
    /// The position of the loop that it is in, or 0; and of a loop's end.
    unsigned loop = 0, end = 0;
    bool isStatement = false;
  };

  void number(mlir::Block &block, Nest *nest, unsigned loop);
  Nest *enter(Nest *nest, mlir::Value condition);
  void noteUse(mlir::Value value, Nest *nest, unsigned position);
  bool isOverwritten(unsigned position) const;

  const VariableNames &variables;
  std::vector<Entry> entries;
  llvm::DenseMap<mlir::Operation *, unsigned> positions;
  /// The positions at which state may change.
  llvm::SmallVector<unsigned> writes;
  std::deque<Nest> nests;
  llvm::DenseMap<std::pair<Nest *, mlir::Value>, Nest *> branches;
};

} // namespace vetsc::inspect

#endif // VETSC_LIB_INSPECT_PLACEMENT_H
