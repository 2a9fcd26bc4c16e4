//===- BMGOps.td - Variables, transitions and their effects ---------------===//

#ifndef VETSC_DIALECT_BMG_BMGOPS_TD
#define VETSC_DIALECT_BMG_BMGOPS_TD

include "lib/Dialect/BMG/BMGDialect.td"
include "lib/Dialect/BMG/ResultOps.td"
include "lib/Dialect/EVM/EVMBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

//===----------------------------------------------------------------------===//
// Structure
//===----------------------------------------------------------------------===//

def BMG_VarOp : BMG_Op<"var", [Symbol]> {
  let summary = "One field of the contract's state";
  let description = [{
    A variable is a function from its keys, one for each step, to a number of
    `bits` bits. Distinct variables never overlap and distinct keys never name
    the same place, so each is one array to a solver.

    A string is two variables at one slot: its length, and its content, which is
    the Keccak hash of its bytes. Content starts as the hash of no bytes, and all
    else as zero. For an immutable, `slot` is its number. `label` comes from a
    getter and is for display only.

    ```mlir
    bmg.var @var3.2 "lots.seller" value in storage 3 [map + 2] bits 160 at 0
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$label,
                       BMG_VarKind:$kind, BMG_Place:$place, EVM_WordProp:$slot,
                       BMG_StepsAttr:$steps, I32Attr:$bits, I32Attr:$lowBit);
  let assemblyFormat = [{
    $sym_name ($label^)? $kind `in` $place $slot `` custom<Steps>($steps)
    `bits` $bits `at` $lowBit attr-dict
  }];
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    unsigned getNumKeys() { return getSteps().size(); }
    StepAttr getStep(unsigned i) { return ::llvm::cast<StepAttr>(getSteps()[i]); }
    /// Whether any of it lies at a slot that is a hash.
    bool isHashed();
    /// The label if there is one, else the symbol.
    ::llvm::StringRef getDisplayName() { return getLabel().value_or(getSymName()); }
  }];
}

def BMG_MemberOp : BMG_Op<"member", [HasParent<"::vetsc::evm::ContractOp">]> {
  let summary = "Another contract, whose code has been linked into this one";
  let description = [{
    | kind | is | `code` is its |
    | --- | --- | --- |
    | `code` | a library, an implementation or a beacon | runtime code |
    | `deployed` | a contract that is deployed apart | creation code |
    | `created` | a contract that the constructor creates | creation code |
    | `instances` | any number of contracts that this one creates | creation code |

    `address` is where witnesses put it, and `assumption` says what linking it
    takes for granted. Its variables and entry points are named `NAME.symbol`.
    Two places are for members alone: `ether` is its balance, and `exists` is
    one at the address of each instance. An entry point of instances takes that
    address before its own arguments. The constructor takes the `arguments` of
    each `deployed` member after its own.

    ```mlir
    bmg.member "Vault" created at 0x5fbd "" {code = "0x6080..."}
    bmg.var @Vault.var1 value in storage 1 [map] bits 256 at 0
    ```
  }];
  let arguments = (ins StrAttr:$name, BMG_MemberKind:$kind, EVM_WordProp:$address,
                       StrAttr:$assumption, StrAttr:$code,
                       OptionalAttr<StrAttr>:$arguments);
  let assemblyFormat = "$name $kind `at` $address $assumption attr-dict";
}

def BMG_TransitionOp : BMG_Op<"transition", [
    HasParent<"::vetsc::evm::ContractOp">, IsolatedFromAbove, NoRegionArguments,
    NoTerminator, SingleBlock, Symbol]> {
  let summary = "What one entry point does to the state";
  let description = [{
    The ops run in order. The transaction succeeds unless a `bmg.require` fails,
    and each effect happens if its predicate is true. The attributes are those of
    the `evm.func` that it replaces.

    ```mlir
    bmg.transition @close function 0x43d726d6 nonpayable {
      %caller = evm.env caller
      %owner = bmg.load @var0
      %0 = evm.eq %caller, %owner
      bmg.require %0
      bmg.store @var1, %c1
    }
    ```
  }];
  let arguments = EVM_EntryAttrs;
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = EVM_EntryFormat # "attr-dict-with-keyword $bodyRegion";
}

def BMG_LoopOp : BMG_Op<"loop", [
    BMG_Predicated, AttrSizedOperandSegments, RecursiveMemoryEffects,
    SingleBlock]> {
  let summary = "Repeats a predicated, straight-line body";
  let description = [{
    If the predicate holds, runs the body with its arguments set to `inits`, and
    again with the `next` of its `bmg.yield` while that yields a true `again`.
    The results are those yielded by the last run. Predicates inside the body do
    not repeat the loop's own.

    ```mlir
    %sum = bmg.loop (%i = %c0, %s = %c0) {
      %more = evm.lt %i, %length
      ...
      bmg.yield %more, next(%i1, %s1), results(%s)
    }
    ```
  }];
  let arguments = (ins Variadic<EVM_Word>:$inits, Optional<EVM_Word>:$predicate);
  let results = (outs Variadic<EVM_Word>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{ YieldOp getYield(); }];
}

def BMG_YieldOp : BMG_Op<"yield", [
    Pure, Terminator, AttrSizedOperandSegments, HasParent<"LoopOp">]> {
  let summary = "Ends one run of a loop's body";
  let description = [{
    `next` matters only if `again` is true, and `results` only if it is false.
  }];
  let arguments = (ins EVM_Word:$again, Variadic<EVM_Word>:$next,
                       Variadic<EVM_Word>:$results);
  let assemblyFormat = [{
    $again `,` `next` `(` $next `)` `,` `results` `(` $results `)` attr-dict
  }];
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

def BMG_SelectOp : BMG_Op<"select", [Pure]> {
  let summary = "One of two words, by a condition";
  let description = [{ `trueValue` if `condition` is not zero, else `falseValue`. }];
  let arguments = (ins EVM_Word:$condition, EVM_Word:$trueValue,
                       EVM_Word:$falseValue);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = "$condition `,` $trueValue `,` $falseValue attr-dict";
}

class BMG_LogicOp<string mnemonic> : BMG_Op<mnemonic, [Pure, Commutative]> {
  let arguments = (ins Variadic<EVM_Word>:$conditions);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = "$conditions attr-dict";
}

def BMG_AllOp : BMG_LogicOp<"all"> {
  let summary = "Logical and";
  let description = [{ One if no operand is zero, else zero. }];
}

def BMG_AnyOp : BMG_LogicOp<"any"> {
  let summary = "Logical or";
  let description = [{ One if some operand is not zero, else zero. }];
}

def BMG_OverflowsOp : BMG_Op<"overflows", [Pure]> {
  let summary = "Whether a sum or a product is too large for a word";
  let description = [{
    One if the exact result of the `add` or `mul` is 2^256 or more, else zero.
    The checks of compilers and of SafeMath all become this.

    ```mlir
    %0 = bmg.overflows mul %price, %amount
    ```
  }];
  let arguments = (ins EVM_OpcodeProp:$opcode, EVM_Word:$lhs, EVM_Word:$rhs);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = "$opcode $lhs `,` $rhs attr-dict";
  let hasVerifier = 1;
}

class BMG_ReadOp<string mnemonic, list<Trait> traits = []>
    : BMG_Op<mnemonic, traits # [MemoryEffects<[MemRead]>]> {
  let results = (outs EVM_Word:$result);
}

def BMG_LoadOp : BMG_ReadOp<"load", [
    DeclareOpInterfaceMethods<SymbolUserOpInterface>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "Reads a variable";
  let description = [{
    The value at the given keys, after the stores that precede this op.

    ```mlir
    %seller = bmg.load @var3.2[%lot]
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$var, Variadic<EVM_Word>:$keys);
  let assemblyFormat = "$var (`` `[` $keys^ `]`)? attr-dict";
}

def BMG_BalanceOp : BMG_ReadOp<"balance"> {
  let summary = "The contract's own ether";
  let description = [{
    It includes the transaction's value, less the payments that precede this op.
  }];
  let assemblyFormat = "attr-dict";
}

def BMG_BalanceOfOp : BMG_ReadOp<"balance_of"> {
  let summary = "The ether of an account";
  let description = [{ The balance of `account`, at this point. }];
  let arguments = (ins EVM_Word:$account);
  let assemblyFormat = "$account attr-dict";
}

def BMG_CodeSizeOp : BMG_ReadOp<"codesize"> {
  let summary = "The size of an account's code";
  let description = [{ Zero for an account that is not a contract. }];
  let arguments = (ins EVM_Word:$account);
  let assemblyFormat = "$account attr-dict";
}

def BMG_BlockHashOp : BMG_Op<"blockhash", [Pure]> {
  let summary = "The hash of a block";
  let description = [{ Zero unless `number` is one of the last 256 blocks. }];
  let arguments = (ins EVM_Word:$number);
  let results = (outs EVM_Word:$result);
  let assemblyFormat = "$number attr-dict";
}

def BMG_UnknownOp : BMG_ReadOp<"unknown"> {
  let summary = "A word that the analysis does not model";
  let description = [{
    Any word, and another each time that it runs. The operands are what it is
    known to depend on; equal operands do not imply equal results.
  }];
  let arguments = (ins StrAttr:$reason, Variadic<EVM_Word>:$inputs);
  let assemblyFormat = "$reason (` ` `(` $inputs^ `)`)? attr-dict";
}

//===----------------------------------------------------------------------===//
// Effects
//===----------------------------------------------------------------------===//

class BMG_EffectOp<string mnemonic, dag ownArguments, string syntax,
                   list<Trait> traits = []>
    : BMG_Op<mnemonic, traits # [BMG_Predicated]> {
  let arguments = !con(ownArguments, (ins Optional<EVM_Word>:$predicate));
  let assemblyFormat = syntax # " (`if` $predicate^)? attr-dict";
}

def BMG_StoreOp : BMG_EffectOp<"store",
    (ins FlatSymbolRefAttr:$var, Variadic<EVM_Word>:$keys, EVM_Word:$value),
    "$var (`` `[` $keys^ `]`)? `,` $value",
    [AttrSizedOperandSegments,
     DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Writes a variable";
  let description = [{
    Stores as many of the low bits of `value` as the variable has.

    ```mlir
    bmg.store @var3.4[%lot], %caller if %higher
    ```
  }];
}

def BMG_ClearOp : BMG_EffectOp<"clear",
    (ins FlatSymbolRefAttr:$var, Variadic<EVM_Word>:$keys, EVM_Word:$from,
         EVM_Word:$to),
    "$var (`` `[` $keys^ `]`)? `from` $from `to` $to",
    [AttrSizedOperandSegments,
     DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Resets a range of an array's elements";
  let description = [{
    `keys` lead to an array. The variable returns to its initial value wherever
    its next key is at least `from` and below `to`, whatever keys follow. This is
    what remains of the loop that `delete` runs; the length is stored separately.

    ```mlir
    bmg.clear @var1.elements[%round] from %c0 to %length
    ```
  }];
}

def BMG_RequireOp : BMG_EffectOp<"require", (ins EVM_Word:$condition),
                                 "$condition"> {
  let summary = "Reverts unless a condition holds";
  let description = [{
    The whole transaction is undone if the predicate is true and `condition` is
    false. Later predicates take it for granted that this did not happen.
  }];
}

def BMG_PayOp : BMG_EffectOp<"pay",
    (ins EVM_Word:$to, EVM_Word:$amount, UnitAttr:$stipend),
    "$to `,` $amount (`stipend` $stipend^)?"> {
  let summary = "Sends ether, with no calldata";
  let description = [{
    The result is one if the ether was sent, and zero if the payee refused it or
    the balance is too low. With `stipend` the payee has only 2,300 gas, which is
    too little to change any state.
  }];
  let results = (outs EVM_Word:$ok);
}

def BMG_CallOp : BMG_EffectOp<"call",
    (ins BMG_CallKind:$kind, Optional<EVM_Word>:$callee,
         OptionalAttr<UI32Attr>:$selector, Variadic<EVM_Word>:$args,
         Optional<EVM_Word>:$value),
    [{ $kind ($callee^)? (custom<Selector>($selector)^)? `(` $args `)`
       (`value` $value^)? `` custom<WordCount>(type($answers)) }],
    [AttrSizedOperandSegments]> {
  let summary = "Runs or creates another contract";
  let description = [{
    `args` are the words that follow the selector, and `answers` are the first
    words returned. `ok` is one on success and zero on failure. A `create` has no
    callee, and its `ok` is the new address. The selector is absent where the
    calldata is not known. A `bmg.clobber` follows every `delegate` call.

    ```mlir
    %ok, %done = bmg.call call %token 0xa9059cbb(%to, %sum) -> 1
    ```
  }];
  let results = (outs EVM_Word:$ok, Variadic<EVM_Word>:$answers);
  let hasVerifier = 1;
}

def BMG_SelfDestructOp : BMG_EffectOp<"selfdestruct", (ins EVM_Word:$to), "$to"> {
  let summary = "Sends all the contract's ether away";
  let description = [{ No effect that follows has a true predicate if this has. }];
}

def BMG_ClobberOp : BMG_EffectOp<"clobber",
    (ins StrAttr:$reason, UnitAttr:$hashed), "$reason (`hashed` $hashed^)?"> {
  let summary = "A change of state that the analysis does not model";
  let description = [{
    Any state may change. With `hashed`, only the variables that lie at hashed
    slots may: those in maps and dynamic arrays, and strings.
  }];
  let builders = [OpBuilder<(ins "::llvm::StringRef":$reason,
                                 "::mlir::Value":$predicate), [{
    build($_builder, $_state, reason, /*hashed=*/false, predicate);
  }]>];
}

#endif // VETSC_DIALECT_BMG_BMGOPS_TD
