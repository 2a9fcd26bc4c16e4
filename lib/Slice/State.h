//===- State.h - What is known at one point of a transition ---------------===//

#ifndef VETSC_LIB_SLICE_STATE_H
#define VETSC_LIB_SLICE_STATE_H

#include "lib/Slice/Graph.h"

namespace vetsc::slice {

/// A contract's variables by reference.
using Variables = llvm::DenseMap<mlir::Attribute, bmg::VarOp>;

/// When some code runs.
struct Guard {
  /// Given that the innermost loop's body runs.
  Node *predicate;
  /// With the predicates of the loops around it.
  Node *context;
};

/// What a loop may change.
struct Changes {
  llvm::SmallSetVector<mlir::Attribute, 4> variables;
  bool everything = false;
};

/// Adds effects to a graph, and uses the earlier ones to share loads, forward
/// stores and settle conditions.
class State {
public:
  State(Graph &graph, const Variables &variables)
      : graph(graph), variables(variables) {}

  Node *load(mlir::Attribute var, NodesRef keys, Guard guard);
  void store(mlir::Attribute var, NodesRef keys, Node *value, Guard guard);
  /// A balance or a code size, which any call may change.
  Node *readAccount(Kind kind, NodesRef account);
  /// Notes a change that later reads must not be moved or shared across.
  void forget(const Changes &changes);
  /// Stands for ether and code in `Changes`.
  static mlir::Attribute accounts() { return {}; }

  void require(Node *condition, Guard guard);
  /// `condition`, without the parts that are settled in `context`.
  Node *decide(Node *condition, Node *context);
  /// `value`, or if it is a choice that is settled in `context`, that side.
  Node *refine(Node *value, Node *context);

private:
  /// A store, or a marker of some other change.
  struct Write {
    Node *node = nullptr;
    Node *context = nullptr;
    Write *previous = nullptr;
    bool wasRead = false;
  };

  Write *getLastWrite(mlir::Attribute var);
  Write *record(Node *node, Node *context, Write *previous);
  Node *findValue(mlir::Attribute var, NodesRef keys, Node *context);
  void dropRangeCheck(Node *requirement);
  bool isKnown(Node *condition, Node *context);

  Graph &graph;
  const Variables &variables;
  llvm::BumpPtrAllocator allocator;
  llvm::SmallDenseMap<mlir::Attribute, Write *, 16> lastWrites;
  /// The start, or the last point at which any variable may have changed.
  Write *barrier = nullptr;
  /// The requirement that last established each condition.
  llvm::SmallDenseMap<Node *, Write, 32> required;
  Node *lastRequirement = nullptr;
};

} // namespace vetsc::slice

#endif // VETSC_LIB_SLICE_STATE_H
