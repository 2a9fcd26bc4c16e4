//===- StructureOps.td - Contracts, functions and control flow ------------===//

#ifndef VETSC_DIALECT_EVM_STRUCTUREOPS_TD
#define VETSC_DIALECT_EVM_STRUCTUREOPS_TD

include "lib/Dialect/EVM/EVMBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

def EVM_ContractOp : EVM_Op<"contract", [IsolatedFromAbove, NoRegionArguments,
    NoTerminator, SingleBlock, Symbol, SymbolTable]> {
  let summary = "A contract and its entry points";
  let description = [{
    `creation` and `runtime` hold the code in hexadecimal, so that witnesses can
    be replayed from the IR alone. `artifacts` lists the files that hold this
    code, `reached` the offsets of the runtime code's basic blocks that can
    run, and `unanalysed` a reason for each thing that was left out.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
                       OptionalAttr<StrAttr>:$creation,
                       OptionalAttr<StrAttr>:$runtime,
                       OptionalAttr<StrArrayAttr>:$artifacts,
                       OptionalAttr<DenseI32ArrayAttr>:$reached,
                       OptionalAttr<StrArrayAttr>:$unanalysed);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "$sym_name $bodyRegion attr-dict-with-keyword";
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::llvm::StringRef":$name)>];
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    /// The code as bytes; empty where it is not known.
    std::vector<uint8_t> getCreationBytes();
    std::vector<uint8_t> getRuntimeBytes();

    /// Adds a reason to `unanalysed`, unless it is there. Not thread-safe.
    void addUnanalysed(const ::llvm::Twine &reason);
  }];
}

def EVM_FuncOp : EVM_Op<"func",
    [HasParent<"ContractOp">, IsolatedFromAbove, NoRegionArguments, Symbol]> {
  let summary = "An entry point";
  let description = [{
    What runs for one selector, for empty input (`receive`), for any other input
    (`fallback`), or at deployment (`constructor`). `signature` comes from an
    ABI, and `arguments` is the list of argument types.

    ```mlir
    evm.func @owner function 0x8da5cb5b view attributes {signature = "owner()"} {
      ...
    }
    ```
  }];
  let arguments = EVM_EntryAttrs;
  let regions = (region MinSizedRegion<1>:$body);
  let assemblyFormat = EVM_EntryFormat # "attr-dict-with-keyword $body";
  let hasVerifier = 1;
}

def EVM_HelperOp : EVM_Op<"helper",
    [HasParent<"ContractOp">, IsolatedFromAbove, Symbol]> {
  let summary = "An internal function that is not inlined";
  let description = [{
    A function that is recursive, or too large to copy into each of its callers.
    Its parameters are the arguments of its first block.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region MinSizedRegion<1>:$body);
  let assemblyFormat = "$sym_name attr-dict-with-keyword $body";
}

def EVM_CallHelperOp : EVM_Op<"call_helper",
    [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Runs an `evm.helper`";
  let description = [{
    The helper shares the caller's memory, and may revert. `view` says that it
    changes no state and does not end the transaction with success.

    ```mlir
    %0 = evm.call_helper view @helper_412(%n) -> 1
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<EVM_Word>:$args,
                       UnitAttr:$view);
  let results = (outs Variadic<EVM_Word>:$results);
  let assemblyFormat = [{
    (`view` $view^)? $callee `(` $args `)` `` custom<WordCount>(type($results))
    attr-dict
  }];
}

//===----------------------------------------------------------------------===//
// Terminators
//===----------------------------------------------------------------------===//

def EVM_BranchOp : EVM_Op<"br",
    [Pure, Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]> {
  let summary = "Jumps to a block";
  let arguments = (ins Variadic<EVM_Word>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = "$dest (`(` $destOperands^ `)`)? attr-dict";
}

def EVM_CondBranchOp : EVM_Op<"cond_br", [AttrSizedOperandSegments, Pure,
    Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]> {
  let summary = "Jumps to the first block if a word is not zero, else the second";
  let arguments = (ins EVM_Word:$condition, Variadic<EVM_Word>:$trueOperands,
                       Variadic<EVM_Word>:$falseOperands);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = [{
    $condition `,` $trueDest (`(` $trueOperands^ `)`)? `,`
    $falseDest (`(` $falseOperands^ `)`)? attr-dict
  }];
  let hasCanonicalizeMethod = 1;
}

class EVM_ExitOp<string mnemonic, string text, list<Trait> traits = []>
    : EVM_Op<mnemonic, traits # [Terminator]> {
  let summary = text;
  let assemblyFormat = "attr-dict";
}

def EVM_StopOp : EVM_ExitOp<"stop", "Succeeds with no output">;

def EVM_ReturnOp : EVM_ExitOp<"return", "Succeeds with a range of memory"> {
  let arguments = (ins EVM_Word:$offset, EVM_Word:$size);
  let assemblyFormat = "`[` $offset `,` $size `]` attr-dict";
}

def EVM_RevertOp : EVM_ExitOp<"revert", "Fails, and undoes the call"> {
  let description = [{
    Stands for `REVERT`, `INVALID` and every exceptional halt. The error's data
    is not kept, and neither is the code that only prepares it.
  }];
}

def EVM_SelfDestructOp
    : EVM_ExitOp<"selfdestruct", "Sends away the whole balance, and succeeds"> {
  let arguments = (ins EVM_Word:$beneficiary);
  let assemblyFormat = "$beneficiary attr-dict";
}

def EVM_LeaveOp : EVM_ExitOp<"leave", "Goes back to a helper's caller",
                             [HasParent<"HelperOp">]> {
  let arguments = (ins Variadic<EVM_Word>:$values);
  let assemblyFormat = "$values attr-dict";
}

def EVM_UnresolvedOp : EVM_ExitOp<"unresolved", "Code that was not lifted"> {
  let description = [{
    Anything may happen from here on. The reason says why lifting stopped.
  }];
  let arguments = (ins StrAttr:$reason);
  let assemblyFormat = "$reason attr-dict";
}

#endif // VETSC_DIALECT_EVM_STRUCTUREOPS_TD
