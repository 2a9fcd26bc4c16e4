//===- EffectOps.td - Instructions that touch memory or the world ---------===//

#ifndef VETSC_DIALECT_EVM_EFFECTOPS_TD
#define VETSC_DIALECT_EVM_EFFECTOPS_TD

include "lib/Dialect/EVM/EVMBase.td"
include "mlir/IR/OpAsmInterface.td"

//===----------------------------------------------------------------------===//
// The environment
//===----------------------------------------------------------------------===//

def EVM_EnvOp : EVM_Op<"env", [Pure,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "A word that is the same throughout a call";
  let description = [{
    One of `address`, `origin`, `caller`, `callvalue`, `calldatasize`,
    `gasprice`, and the fields of the block.

    ```mlir
    %caller = evm.env caller
    ```
  }];
  let arguments = (ins EVM_OpcodeProp:$opcode);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = "$opcode attr-dict";
  let hasVerifier = 1;
}

def EVM_QueryOp : EVM_Op<"query",
    [MemoryEffects<[MemRead<EVM_State>, MemRead<EVM_Memory>]>]> {
  let summary = "A word that the environment gives at this moment";
  let description = [{
    One of `gas`, `msize`, `returndatasize` and `selfbalance`, or, with a
    subject, `balance`, `extcodesize`, `extcodehash`, `blockhash` and
    `blobhash`.

    ```mlir
    %0 = evm.query extcodesize(%token)
    ```
  }];
  let arguments = (ins EVM_OpcodeProp:$opcode, Optional<EVM_Word>:$subject);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = "$opcode (`(` $subject^ `)`)? attr-dict";
  let hasVerifier = 1;
}

def EVM_CallDataLoadOp : EVM_Op<"calldataload", [Pure]> {
  let summary = "A word of the call's input";
  let description = [{
    In a constructor the input is the arguments appended to the creation code,
    which start at offset 0.
  }];
  let arguments = (ins EVM_Word:$offset);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = "$offset attr-dict";
}

def EVM_ImmutableOp : EVM_Op<"immutable", [Pure]> {
  let summary = "A word that was fixed at deployment";
  let description = [{
    An immutable variable, or the address of a library that is not linked yet.
    One that no `evm.set_immutable` writes is unknown.
  }];
  let arguments = (ins I32Attr:$index);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = "$index attr-dict";
}

def EVM_SetImmutableOp : EVM_Op<"set_immutable", [EVM_WritesState]> {
  let summary = "The constructor's write of an immutable variable";
  let arguments = (ins I32Attr:$index, EVM_Word:$value);
  let assemblyFormat = "$index `,` $value attr-dict";
}

//===----------------------------------------------------------------------===//
// Memory and storage
//===----------------------------------------------------------------------===//

class EVM_LoadOp<string mnemonic, Trait effect, string text>
    : EVM_Op<mnemonic, [effect]> {
  let summary = text;
  let arguments = (ins EVM_Word:$address);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = "$address attr-dict";
}

class EVM_StoreOp<string mnemonic, Trait effect, string text>
    : EVM_Op<mnemonic, [effect]> {
  let summary = text;
  let arguments = (ins EVM_Word:$address, EVM_Word:$value);
  let assemblyFormat = "$address `,` $value attr-dict";
}

def EVM_MLoadOp : EVM_LoadOp<"mload", EVM_ReadsMemory, "Reads a word of memory">;
def EVM_SLoadOp : EVM_LoadOp<"sload", EVM_ReadsState, "Reads a storage slot">;
def EVM_TLoadOp : EVM_LoadOp<"tload", EVM_ReadsState, "Reads a transient slot">;
def EVM_MStoreOp
    : EVM_StoreOp<"mstore", EVM_WritesMemory, "Writes a word of memory">;
def EVM_MStore8Op
    : EVM_StoreOp<"mstore8", EVM_WritesMemory, "Writes a byte of memory">;
def EVM_SStoreOp
    : EVM_StoreOp<"sstore", EVM_WritesState, "Writes a storage slot">;
def EVM_TStoreOp
    : EVM_StoreOp<"tstore", EVM_WritesState, "Writes a transient slot">;

def EVM_KeccakOp : EVM_Op<"keccak", [EVM_ReadsMemory]> {
  let summary = "The Keccak-256 hash of a range of memory";
  let arguments = (ins EVM_Word:$offset, EVM_Word:$size);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = "`[` $offset `,` $size `]` attr-dict";
}

def EVM_CopyOp : EVM_Op<"copy", [MemoryEffects<[MemRead<EVM_State>,
    MemRead<EVM_Memory>, MemWrite<EVM_Memory>]>]> {
  let summary = "Copies bytes into memory";
  let description = [{
    The opcode says from where: `calldatacopy`, `codecopy`, `returndatacopy`,
    `mcopy`, or `extcodecopy`, which alone names an account.

    ```mlir
    evm.copy calldatacopy %destination, %source, %size
    ```
  }];
  let arguments = (ins EVM_OpcodeProp:$opcode, EVM_Word:$destination,
                       EVM_Word:$source, EVM_Word:$size,
                       Optional<EVM_Word>:$account);
  let assemblyFormat = [{
    $opcode $destination `,` $source `,` $size (`of` $account^)? attr-dict
  }];
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Other accounts
//===----------------------------------------------------------------------===//

def EVM_CallOp : EVM_Op<"call"> {
  let summary = "A message to another account, passed through memory";
  let description = [{
    The opcode is `call`, `callcode`, `delegatecall` or `staticcall`; the last
    two have a value of 0. The result is 1 if the callee succeeded, else 0.

    ```mlir
    %ok = evm.call staticcall %token gas %gas value %c0
        in[%p, %c36] out[%p, %c32]
    ```
  }];
  let arguments = (ins EVM_OpcodeProp:$opcode, EVM_Word:$gas, EVM_Word:$callee,
                       EVM_Word:$value, EVM_Word:$inOffset, EVM_Word:$inSize,
                       EVM_Word:$outOffset, EVM_Word:$outSize);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = [{
    $opcode $callee `gas` $gas `value` $value `in` `` `[` $inOffset `,` $inSize `]`
    `out` `` `[` $outOffset `,` $outSize `]` attr-dict
  }];
  let hasVerifier = 1;
}

def EVM_CreateOp : EVM_Op<"create"> {
  let summary = "Deploys the creation code in a range of memory";
  let description = [{
    With a salt this is `CREATE2`. The result is the new address, or 0.
  }];
  let arguments = (ins EVM_Word:$value, EVM_Word:$offset, EVM_Word:$size,
                       Optional<EVM_Word>:$salt);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = [{
    `[` $offset `,` $size `]` `value` $value (`salt` $salt^)? attr-dict
  }];
}

def EVM_LogOp : EVM_Op<"log"> {
  let summary = "Emits an event with a range of memory and up to four topics";
  let arguments = (ins EVM_Word:$offset, EVM_Word:$size,
                       Variadic<EVM_Word>:$topics);
  let assemblyFormat = [{
    `[` $offset `,` $size `]` (`topics` `(` $topics^ `)`)? attr-dict
  }];
  let hasVerifier = 1;
}

#endif // VETSC_DIALECT_EVM_EFFECTOPS_TD
