//===- Explorer.h - Resolves jumps, with return addresses as context ------===//

#ifndef VETSC_LIB_LIFT_EXPLORER_H
#define VETSC_LIB_LIFT_EXPLORER_H

#include "lib/Lift/FlowGraph.h"
#include "lib/Lift/Input.h"
#include "llvm/ADT/SmallPtrSet.h"

#include <map>

namespace vetsc::lift {

/// What is known of a program's internal functions, by their first block.
struct Callees {
  using Signatures = std::map<const CodeBlock *, Signature>;

  /// Those that are called and not inlined.
  Signatures helpers;
  /// Those whose address is kept in a variable.
  Signatures pointedTo;
};

struct Exploration {
  FlowGraph graph;
  /// The program's blocks that can run, by index.
  llvm::BitVector reached;
  /// For a helper: how it was seen to use the stack.
  Signature signature;
  /// Functions that should be helpers, as they recurse or make the graph huge.
  std::vector<const CodeBlock *> wantedHelpers;
  /// The offsets of labels that may have become function pointers.
  std::vector<uint32_t> escapedLabels;
  /// Whether some jump's target was not a constant.
  bool hasComputedJump = false;
  llvm::SmallPtrSet<const CodeBlock *, 2> calledHelpers;
  /// The work that was done, in instructions or what takes as long.
  size_t steps = 0;
  /// Whether the graph was cut off at the limit on steps.
  bool isTooLarge = false;
};

constexpr size_t maxStepsInFunction = 500'000;

struct ExploreOptions {
  /// Past this many, shared code is no longer inlined.
  size_t maxSteps = maxStepsInFunction;
  bool followsMemory = false;
};

/// Finds the blocks that run for `input`. A block is copied for each layout of
/// labels on the stack, which inlines internal calls without having to
/// recognise them. Other words are followed while they are constant.
Exploration explore(const Program &program, const Callees &callees,
                    const Input &input, ExploreOptions options);

/// The same for the internal function at `entry`, on an unknown stack.
Exploration exploreHelper(const Program &program, const Callees &callees,
                          const Input &input, const CodeBlock &entry);

} // namespace vetsc::lift

#endif // VETSC_LIB_LIFT_EXPLORER_H
