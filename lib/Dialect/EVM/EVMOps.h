//===- EVMOps.h - The evm dialect and its operations ----------------------===//

#ifndef VETSC_LIB_DIALECT_EVM_EVMOPS_H
#define VETSC_LIB_DIALECT_EVM_EVMOPS_H

#include "lib/Dialect/EVM/Syntax.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace vetsc::evm {

/// The memory of the running call.
struct MemoryResource : mlir::SideEffects::Resource::Base<MemoryResource> {
  llvm::StringRef getName() final { return "evm.memory"; }
};

/// Storage, transient storage, balances, and whatever else a call can change.
struct StateResource : mlir::SideEffects::Resource::Base<StateResource> {
  llvm::StringRef getName() final { return "evm.state"; }
};

} // namespace vetsc::evm

#include "lib/Dialect/EVM/EVMDialect.h.inc"
#include "lib/Dialect/EVM/EVMEnums.h.inc"
#include "lib/Dialect/EVM/EVMInterfaces.h.inc"

#define GET_OP_CLASSES
#include "lib/Dialect/EVM/EVMOps.h.inc"

namespace vetsc::evm {

/// The type of every value: i256.
inline mlir::IntegerType getWordType(mlir::MLIRContext *context) {
  return mlir::IntegerType::get(context, Word::numBits);
}

/// The word that `value` is, if it is a constant; else null.
inline const Word *getConstant(mlir::Value value) {
  auto constant = value.getDefiningOp<ConstantOp>();
  return constant ? &constant.getProperties().value : nullptr;
}

/// The name of the operation for a pure opcode.
mlir::OperationName getArithmeticName(mlir::MLIRContext *context,
                                      Opcode opcode);

/// Whether `opcode` is one that `evm.query` stands for.
bool isQuery(Opcode opcode);

/// Whether `block` does nothing but revert.
inline bool isRevertBlock(mlir::Block *block) {
  return mlir::isa<RevertOp>(block->front());
}

} // namespace vetsc::evm

#endif // VETSC_LIB_DIALECT_EVM_EVMOPS_H
