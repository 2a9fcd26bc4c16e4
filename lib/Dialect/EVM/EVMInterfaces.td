//===- EVMInterfaces.td - Interfaces of the evm dialect -------------------===//

#ifndef VETSC_DIALECT_EVM_EVMINTERFACES_TD
#define VETSC_DIALECT_EVM_EVMINTERFACES_TD

include "mlir/IR/OpBase.td"

def EVM_ArithmeticOp : OpInterface<"ArithmeticOp"> {
  let cppNamespace = "::vetsc::evm";
  let description = [{
    An instruction whose result is a function of its operands alone.
  }];
  let methods = [
    InterfaceMethod<"Returns the instruction's opcode.", "::vetsc::Opcode",
                    "getOpcode">
  ];
}

#endif // VETSC_DIALECT_EVM_EVMINTERFACES_TD
