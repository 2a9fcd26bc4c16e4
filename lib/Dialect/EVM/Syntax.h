//===- Syntax.h - Textual forms shared by operations ----------------------===//

#ifndef VETSC_LIB_DIALECT_EVM_SYNTAX_H
#define VETSC_LIB_DIALECT_EVM_SYNTAX_H

#include "lib/EVM/Opcodes.h"
#include "lib/EVM/Word.h"
#include "mlir/IR/OpImplementation.h"

namespace vetsc::evm {

using EmitError = llvm::function_ref<mlir::InFlightDiagnostic()>;

// EVM_WordProp. As an attribute, a word is an i256.
mlir::Attribute getWordAttr(mlir::MLIRContext *context, const Word &word);
mlir::LogicalResult readWordAttr(Word &word, mlir::Attribute attr,
                                 EmitError emitError);
mlir::ParseResult parseWord(mlir::AsmParser &parser, Word &word);
void printWord(mlir::AsmPrinter &printer, const Word &word);

// EVM_OpcodeProp. As an attribute, an opcode is its mnemonic.
mlir::Attribute getOpcodeAttr(mlir::MLIRContext *context, Opcode opcode);
mlir::LogicalResult readOpcodeAttr(Opcode &opcode, mlir::Attribute attr,
                                   EmitError emitError);
mlir::ParseResult parseOpcode(mlir::AsmParser &parser, Opcode &opcode);
void printOpcode(mlir::AsmPrinter &printer, Opcode opcode);

/// The attribute that holds `selector`.
mlir::IntegerAttr getSelectorAttr(mlir::MLIRContext *context,
                                  uint32_t selector);

/// custom<Selector>: eight hexadecimal digits. It must open an optional group.
mlir::OptionalParseResult parseSelector(mlir::OpAsmParser &parser,
                                        mlir::IntegerAttr &selector);
void printSelector(mlir::OpAsmPrinter &printer, mlir::Operation *,
                   mlir::IntegerAttr selector);

/// custom<WordCount>: `-> N` for N variadic results, and nothing for none.
mlir::ParseResult parseWordCount(mlir::OpAsmParser &parser,
                                 llvm::SmallVectorImpl<mlir::Type> &types);
void printWordCount(mlir::OpAsmPrinter &printer, mlir::Operation *,
                    mlir::TypeRange types);

using UnresolvedOperands =
    llvm::SmallVectorImpl<mlir::OpAsmParser::UnresolvedOperand>;

/// custom<HashParts>: operands, each with its size unless that is a word.
mlir::ParseResult parseHashParts(mlir::OpAsmParser &parser,
                                 UnresolvedOperands &parts,
                                 mlir::DenseI32ArrayAttr &sizes);
void printHashParts(mlir::OpAsmPrinter &printer, mlir::Operation *,
                    mlir::OperandRange parts, llvm::ArrayRef<int32_t> sizes);

/// custom<ArgPath>: a list of numbers and operands.
mlir::ParseResult parseArgPath(mlir::OpAsmParser &parser,
                               UnresolvedOperands &indices,
                               mlir::DenseI32ArrayAttr &path);
void printArgPath(mlir::OpAsmPrinter &printer, mlir::Operation *,
                  mlir::OperandRange indices, llvm::ArrayRef<int32_t> path);

} // namespace vetsc::evm

#endif // VETSC_LIB_DIALECT_EVM_SYNTAX_H
