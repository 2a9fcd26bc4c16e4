//===- Ssa.h - A function's stack code as terms ---------------------------===//

#ifndef VETSC_LIB_LIFT_SSA_H
#define VETSC_LIB_LIFT_SSA_H

#include "lib/Lift/FlowGraph.h"
#include "lib/Lift/Input.h"

namespace vetsc::lift {

/// What a node of the flow graph computes, apart from its effects.
struct SsaBlock {
  llvm::ArrayRef<Term *> phis;
  /// The stack that the successors get.
  llvm::ArrayRef<Term *> stack;
  /// A condition, a target, a helper's results, or what a halt takes.
  llvm::ArrayRef<Term *> exitOperands;
  bool isReached = false;
  /// For a switch: whether the target can be something other than a successor.
  bool isOpenEnded = false;
};

struct SsaFunction {
  explicit SsaFunction(const Program &program) : terms(program) {}

  TermGraph terms;
  /// Nodes that are not reached, or that can only revert, have no edges.
  FlowGraph flow;
  /// By node.
  std::vector<SsaBlock> blocks;
  /// A helper's parameters, the top of the stack first.
  llvm::SmallVector<Term *> parameters;
  /// In order: what is kept though nothing may use it. That is every effect,
  /// and the cleaning of arguments, which shows their types.
  std::vector<Term *> roots;

  /// Sets `isLive` on the terms that the roots and the exits need.
  void markLive();
};

/// Runs the nodes of `flow` on terms. With a `signature`, it is a helper's.
std::unique_ptr<SsaFunction> buildSsa(const Program &program, FlowGraph flow,
                                      const Input &input,
                                      const Signature *signature = nullptr);

} // namespace vetsc::lift

#endif // VETSC_LIB_LIFT_SSA_H
