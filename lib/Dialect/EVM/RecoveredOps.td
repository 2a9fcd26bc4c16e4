//===- RecoveredOps.td - What memory recovery makes of memory -------------===//

#ifndef VETSC_DIALECT_EVM_RECOVEREDOPS_TD
#define VETSC_DIALECT_EVM_RECOVEREDOPS_TD

include "lib/Dialect/EVM/EVMBase.td"

def EVM_ArgPart : I32EnumAttr<"ArgPart", "part of an argument", [
    I32EnumAttrCase<"Value", 0, "value">,
    I32EnumAttrCase<"Length", 1, "length">,
    I32EnumAttrCase<"Content", 2, "content">]> {
  let cppNamespace = "::vetsc::evm";
}

def EVM_HashOp : EVM_Op<"hash", [Pure]> {
  let summary = "The Keccak-256 hash of known parts";
  let description = [{
    A part of `n` bytes is the low `n` bytes of its word. A `dynamic` part is a
    string of any length, given by its identity: the hash of its bytes.

    ```mlir
    %slot = evm.hash(%caller, %c3)
    %key = evm.hash(%name : dynamic, %caller : 20)
    ```
  }];
  let arguments = (ins Variadic<EVM_Word>:$parts, DenseI32ArrayAttr:$sizes);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = "`(` custom<HashParts>($parts, $sizes) `)` attr-dict";
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    /// The size of a part that is a string's identity.
    static constexpr int32_t kDynamic = -1;
  }];
}

def EVM_ArgOp : EVM_Op<"arg", [Pure]> {
  let summary = "A decoded argument, or a part of one";
  let description = [{
    The path starts with the number of a head word. Each further step follows
    the offset found so far: an operand picks a word after an array's length,
    and a constant picks a word of a dynamic tuple. `value` is the word there,
    `length` the length of the array or string that it points to, and `content`
    the identity of that string. The result fits in `bits` bits.

    ```mlir
    %to = evm.arg value [0] bits 160
    %n = evm.arg length [1] bits 64
    %element = evm.arg value [1, %i] bits 256
    ```
  }];
  let arguments = (ins EVM_ArgPart:$part, DenseI32ArrayAttr:$path,
                       Variadic<EVM_Word>:$indices, I32Attr:$bits);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = [{
    $part ` ` `[` custom<ArgPath>($indices, $path) `]` `bits` $bits attr-dict
  }];
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    /// A step of the path that takes the next of the `indices`.
    static constexpr int32_t kIndex = -1;
  }];
}

def EVM_LoadStringOp : EVM_Op<"load_string", [EVM_ReadsState]> {
  let summary = "The identity of a string in storage";
  let description = [{
    The hash of the bytes of the string whose header is in the slot, as they are
    at this moment.
  }];
  let arguments = (ins EVM_Word:$slot);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = "$slot attr-dict";
}

def EVM_StoreStringOp : EVM_Op<"store_string", [EVM_WritesState]> {
  let summary = "Says which string the stores round it assign";
  let description = [{
    Follows the `evm.sstore` of a string's header, and gives the length and the
    identity of the new string. It writes nothing itself, so storage recovery
    can keep it and drop the stores of the header and the data.

    ```mlir
    evm.sstore %slot, %header
    evm.store_string %slot, %length, %content
    ```
  }];
  let arguments = (ins EVM_Word:$slot, EVM_Word:$length, EVM_Word:$content);
  let assemblyFormat = "$slot `,` $length `,` $content attr-dict";
}

def EVM_WordsOp : EVM_Op<"words", [EVM_WritesState]> {
  let summary = "Says which words the next operation reads from memory";
  let description = [{
    Precedes an `evm.return`, an `evm.log` or an `evm.create`, and gives the
    first words of its range. With `partial`, the range goes on after them.
    Before an `evm.create`, the words follow the creation code, which `code`
    gives as an offset and a size in the running code. It does nothing itself.

    ```mlir
    evm.words(%balance)
    evm.return [%c128, %c32]
    ```
  }];
  let arguments = (ins Variadic<EVM_Word>:$words, UnitAttr:$partial,
                       OptionalAttr<DenseI32ArrayAttr>:$code);
  let assemblyFormat = [{
    `(` $words `)` (`partial` $partial^)? (`code` $code^)? attr-dict
  }];
}

def EVM_InvokeOp : EVM_Op<"invoke"> {
  let summary = "A call whose input and answer are words";
  let description = [{
    The input is the selector followed by the arguments. With neither, it is a
    plain payment. The first result is 1 if the callee succeeded, and the
    others are the words of its answer. With `partial`, the input goes on after
    the arguments given.

    ```mlir
    %ok, %balance = evm.invoke staticcall %token 0x70a08231(%owner)
        gas %gas value %c0 -> 1
    ```
  }];
  let arguments = (ins EVM_OpcodeProp:$opcode, EVM_Word:$gas, EVM_Word:$callee,
                       EVM_Word:$value, OptionalAttr<UI32Attr>:$selector,
                       Variadic<EVM_Word>:$args, UnitAttr:$partial);
  let results = (outs EVM_Word:$ok, Variadic<EVM_Word>:$answers);
  let assemblyFormat = [{
    $opcode $callee (custom<Selector>($selector)^)? `(` $args `)`
    (`partial` $partial^)?
    `gas` $gas `value` $value `` custom<WordCount>(type($answers)) attr-dict
  }];
  let hasVerifier = 1;
}

#endif // VETSC_DIALECT_EVM_RECOVEREDOPS_TD
