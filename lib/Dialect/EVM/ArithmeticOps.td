//===- ArithmeticOps.td - Constants and pure instructions -----------------===//

#ifndef VETSC_DIALECT_EVM_ARITHMETICOPS_TD
#define VETSC_DIALECT_EVM_ARITHMETICOPS_TD

include "lib/Dialect/EVM/EVMBase.td"
include "lib/Dialect/EVM/EVMInterfaces.td"
include "mlir/IR/OpAsmInterface.td"

def EVM_ConstantOp : EVM_Op<"constant", [Pure, ConstantLike,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "A word known before the transaction";
  let description = [{
    Small words print in decimal and large ones in hexadecimal.

    ```mlir
    %c32 = evm.constant 32
    %mask160 = evm.constant 0xffffffffffffffffffffffffffffffffffffffff
    ```
  }];
  let arguments = (ins EVM_WordProp:$value);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = "$value attr-dict";
  let hasFolder = 1;
}

class EVM_ArithmeticBase<string mnemonic, string opcode, string text,
                         list<Trait> traits>
    : EVM_Op<mnemonic, traits # [Pure, EVM_ArithmeticOp]> {
  let summary = text;
  let results = (outs EVM_Word:$result);
  let assemblyFormat = "operands attr-dict";
  let hasFolder = 1;
  let extraClassDeclaration =
      "static Opcode getOpcode() { return Opcode::" # opcode # "; }";
  let extraClassDefinition = [{
    ::mlir::OpFoldResult $cppClass::fold(FoldAdaptor adaptor) {
      return foldArithmetic(*this, adaptor.getOperands());
    }
  }];
}

class EVM_UnaryOp<string mnemonic, string opcode, string text>
    : EVM_ArithmeticBase<mnemonic, opcode, text, []> {
  let arguments = (ins EVM_Word:$input);
}

class EVM_BinaryOp<string mnemonic, string opcode, string text,
                   list<Trait> traits = []>
    : EVM_ArithmeticBase<mnemonic, opcode, text, traits> {
  let arguments = (ins EVM_Word:$lhs, EVM_Word:$rhs);
}

class EVM_CommutativeOp<string mnemonic, string opcode, string text>
    : EVM_BinaryOp<mnemonic, opcode, text, [Commutative]>;

class EVM_PositionOp<string mnemonic, string opcode, string text>
    : EVM_ArithmeticBase<mnemonic, opcode, text, []> {
  let arguments = (ins EVM_Word:$amount, EVM_Word:$input);
}

class EVM_ModularOp<string mnemonic, string opcode, string text>
    : EVM_ArithmeticBase<mnemonic, opcode, text, []> {
  let arguments = (ins EVM_Word:$lhs, EVM_Word:$rhs, EVM_Word:$modulus);
}

def EVM_AddOp : EVM_CommutativeOp<"add", "Add", "Wrapping sum">;
def EVM_MulOp : EVM_CommutativeOp<"mul", "Mul", "Wrapping product">;
def EVM_SubOp : EVM_BinaryOp<"sub", "Sub", "Wrapping difference">;
def EVM_DivOp : EVM_BinaryOp<"div", "Div", "Quotient, or 0 for a divisor of 0">;
def EVM_SDivOp : EVM_BinaryOp<"sdiv", "SDiv", "Signed quotient">;
def EVM_ModOp : EVM_BinaryOp<"mod", "Mod", "Remainder, or 0 for a divisor of 0">;
def EVM_SModOp : EVM_BinaryOp<"smod", "SMod", "Signed remainder">;
def EVM_ExpOp : EVM_BinaryOp<"exp", "Exp", "Wrapping power">;
def EVM_AddModOp : EVM_ModularOp<"addmod", "AddMod", "Exact sum, reduced">;
def EVM_MulModOp : EVM_ModularOp<"mulmod", "MulMod", "Exact product, reduced">;

def EVM_LtOp : EVM_BinaryOp<"lt", "Lt", "1 if less, else 0">;
def EVM_GtOp : EVM_BinaryOp<"gt", "Gt", "1 if greater, else 0">;
def EVM_SLtOp : EVM_BinaryOp<"slt", "SLt", "1 if less as signed, else 0">;
def EVM_SGtOp : EVM_BinaryOp<"sgt", "SGt", "1 if greater as signed, else 0">;
def EVM_EqOp : EVM_CommutativeOp<"eq", "Eq", "1 if equal, else 0">;
def EVM_IsZeroOp : EVM_UnaryOp<"iszero", "IsZero", "1 if zero, else 0">;

def EVM_AndOp : EVM_CommutativeOp<"and", "And", "Bitwise and">;
def EVM_OrOp : EVM_CommutativeOp<"or", "Or", "Bitwise or">;
def EVM_XorOp : EVM_CommutativeOp<"xor", "Xor", "Bitwise exclusive or">;
def EVM_NotOp : EVM_UnaryOp<"not", "Not", "Bitwise complement">;
def EVM_ClzOp : EVM_UnaryOp<"clz", "Clz", "Number of leading zero bits">;
def EVM_ShlOp : EVM_PositionOp<"shl", "Shl", "Left shift">;
def EVM_ShrOp : EVM_PositionOp<"shr", "Shr", "Logical right shift">;
def EVM_SarOp : EVM_PositionOp<"sar", "Sar", "Arithmetic right shift">;
def EVM_ByteOp
    : EVM_PositionOp<"byte", "Byte", "One byte, counted from the highest">;
def EVM_SignExtendOp : EVM_PositionOp<"signextend", "SignExtend",
    "Sign extension from a byte, counted from the lowest">;

#endif // VETSC_DIALECT_EVM_ARITHMETICOPS_TD
