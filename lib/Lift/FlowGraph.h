//===- FlowGraph.h - The blocks of one function, a copy for each context --===//

#ifndef VETSC_LIB_LIFT_FLOWGRAPH_H
#define VETSC_LIB_LIFT_FLOWGRAPH_H

#include "lib/Lift/Program.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallVector.h"

namespace vetsc::lift {

/// How an internal function that is not inlined uses the stack. Depths count
/// from 0 at the top of the stack on entry.
struct Signature {
  /// A word that the function leaves, other than one that it was given.
  static constexpr int computed = -1;

  unsigned numParameters = 0;
  /// The depth of the return address; none if the function never returns.
  std::optional<unsigned> returnAddress;
  /// What replaces the parameters, the top last: a depth, or `computed`.
  llvm::SmallVector<int, 8> results;

  unsigned countComputed() const { return llvm::count(results, computed); }
  bool operator==(const Signature &) const = default;
};

/// A read of memory that always gives the same word.
struct KnownLoad {
  uint32_t pc = 0;
  Word value;
};

/// A block of code in one calling context.
struct FlowNode {
  enum class Exit : uint8_t {
    /// Reverts, or fails in any other way.
    Revert,
    /// `stop`, `return` or `selfdestruct`.
    Succeed,
    /// Returns from a helper.
    Leave,
    Jump,
    /// To the first successor if the condition is not zero, else the second.
    Branch,
    /// To the successor that starts at the jump's target.
    Switch,
    UnknownTarget,
    TooLarge,
  };

  const CodeBlock *block = nullptr;
  /// If set, the node is not `block` but a call of the helper that starts
  /// there, and then a jump to the return address.
  const Signature *callee = nullptr;
  llvm::SmallVector<uint32_t, 2> successors;
  llvm::SmallVector<KnownLoad, 0> loads;
  Exit exit = Exit::Revert;
  /// Whether the node starts with an empty stack, whatever it is given.
  bool dropsStack = false;
};

struct FlowGraph {
  /// The successor that stands for all code that can only revert.
  static constexpr uint32_t revert = UINT32_MAX;

  /// The entry is first, and no edge leads to it.
  std::vector<FlowNode> nodes;

  /// Drops the nodes that the entry does not reach, and those from which every
  /// path reverts or never ends. What is left is in reverse post-order, with
  /// the body of a loop before what follows the loop.
  void prune();

  bool alwaysReverts() const { return nodes[0].exit == FlowNode::Exit::Revert; }

  /// How many operations the nodes would make if nothing were folded.
  size_t countOperations() const;

  /// By node: whether a path from it ends without reverting.
  llvm::BitVector findSurvivors() const;
};

/// The edges of a graph, reversed, in two flat arrays.
class Predecessors {
public:
  explicit Predecessors(llvm::ArrayRef<FlowNode> nodes);

  llvm::ArrayRef<uint32_t> of(uint32_t node) const {
    return llvm::ArrayRef(sources).slice(ends[node],
                                         ends[node + 1] - ends[node]);
  }

  /// Walks backward from the nodes in `pending`, through those that `enter`.
  template <typename Enter>
  void walk(std::vector<uint32_t> &pending, Enter enter) const {
    while (!pending.empty()) {
      uint32_t node = pending.back();
      pending.pop_back();
      if (enter(node))
        llvm::append_range(pending, of(node));
    }
  }

private:
  std::vector<uint32_t> ends, sources;
};

} // namespace vetsc::lift

#endif // VETSC_LIB_LIFT_FLOWGRAPH_H
