//===- Mutability.cpp - What a function may do, as its code shows ---------===//

#include "lib/Lift/Mutability.h"

using namespace vetsc;
using namespace vetsc::lift;
using evm::Mutability;
using Exit = FlowNode::Exit;

static Mutability getAccess(Opcode opcode) {
  using enum Opcode;
  switch (opcode) {
  case SStore:
  case TStore:
  case SelfDestruct:
    return Mutability::NonPayable;
  case StaticCall:
  case SLoad:
  case TLoad:
  case ExtCodeCopy:
    return Mutability::View;
  case CallValue:
  case CallDataSize:
  case CodeSize:
  case MSize:
  case ReturnDataSize:
    return Mutability::Pure;
  default:
    if (isLog(opcode) || traits(opcode).kind == OpcodeKind::Call)
      return Mutability::NonPayable;
    return isEnvironment(opcode) || evm::isQuery(opcode) ? Mutability::View
                                                         : Mutability::Pure;
  }
}

Mutability lift::findAccess(const SsaFunction &function,
                            llvm::function_ref<Mutability(uint32_t)> ofHelper) {
  Mutability most = Mutability::Pure;
  for (const Term *term : function.terms.getTerms()) {
    if (!term->isLive)
      continue;
    if (term->kind == Term::Kind::HelperCall)
      most = std::max(most, ofHelper(term->index));
    else if (term->kind == Term::Kind::Immutable)
      most = std::max(most, Mutability::View);
    else
      most = std::max(most, getAccess(term->opcode));
  }
  for (auto [node, block] : llvm::zip(function.flow.nodes, function.blocks)) {
    if (node.exit == Exit::UnknownTarget || node.exit == Exit::TooLarge ||
        block.isOpenEnded)
      return Mutability::NonPayable;
    if (node.exit == Exit::Succeed)
      most = std::max(most, getAccess(node.block->last.opcode));
  }
  return most;
}

/// Whether `term` is not zero when there is ether. Vyper joins its checks.
static bool followsFromEther(const Term *term, unsigned depth = 2) {
  if (term->is(Opcode::Or) && depth > 0)
    return llvm::any_of(term->operands, [&](const Term *operand) {
      return followsFromEther(operand, depth - 1);
    });
  return term->is(Opcode::CallValue);
}

bool lift::refusesEther(const SsaFunction &function) {
  llvm::ArrayRef<FlowNode> nodes = function.flow.nodes;
  // In reverse post-order, no path avoids a node that no edge leaps over.
  uint32_t furthest = 0;
  for (auto [index, node] : llvm::enumerate(nodes)) {
    if (node.exit == Exit::Branch && furthest <= index &&
        node.successors[0] == FlowGraph::revert &&
        followsFromEther(function.blocks[index].exitOperands[0]))
      return true;
    if (node.successors.empty() && node.exit != Exit::Revert)
      return false;
    for (uint32_t target : node.successors)
      if (target != FlowGraph::revert)
        furthest = std::max(furthest, target);
  }
  return true;
}
