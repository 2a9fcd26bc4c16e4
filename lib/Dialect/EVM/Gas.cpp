//===- Gas.cpp - What a callee can do with the gas that it gets -----------===//

#include "lib/Dialect/EVM/Gas.h"

#include "lib/Dialect/EVM/FoldingBuilder.h"

using namespace mlir;
using namespace vetsc;

bool evm::isStipend(Value gas) {
  constexpr unsigned stipend = 2300;
  if (auto product = gas.getDefiningOp<evm::MulOp>())
    if (evm::getPossibleBits(product.getLhs()) == 1)
      gas = product.getRhs();
  if (auto argument = dyn_cast<BlockArgument>(gas)) {
    Block *block = argument.getOwner();
    return llvm::all_of(block->getUses(), [&](BlockOperand &edge) {
      auto operands = cast<BranchOpInterface>(edge.getOwner())
                          .getSuccessorOperands(edge.getOperandNumber());
      return evm::getPossibleBits(operands[argument.getArgNumber()]) <= stipend;
    });
  }
  return evm::getPossibleBits(gas) <= stipend;
}
