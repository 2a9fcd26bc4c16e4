//===- BMGDialect.td - The bmg dialect and its attributes -----------------===//

#ifndef VETSC_DIALECT_BMG_BMGDIALECT_TD
#define VETSC_DIALECT_BMG_BMGDIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def BMG_Dialect : Dialect {
  let name = "bmg";
  let cppNamespace = "::vetsc::bmg";
  let summary = "Business model graphs: state variables and transitions";
  let description = [{
    A contract's business model graph is its state variables and one transition
    for each entry point. A transition is straight-line code in which every
    effect carries the condition under which it happens. Arithmetic, constants,
    arguments and the environment are ops of the `evm` dialect.

    Every value is a 256-bit word, and a condition is true when it is not zero.
    Any op may carry `bmg.tags`, the node tags of the VetSC paper.
  }];
  let dependentDialects = ["::vetsc::evm::EVMDialect"];
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;
}

class BMG_Op<string mnemonic, list<Trait> traits = []>
    : Op<BMG_Dialect, mnemonic, traits>;

class BMG_Enum<string name, string summary, list<I32EnumAttrCase> cases>
    : I32EnumAttr<name, summary, cases> {
  let cppNamespace = "::vetsc::bmg";
}

def BMG_Place : BMG_Enum<"Place", "where a variable is kept", [
  I32EnumAttrCase<"Storage", 0, "storage">,
  I32EnumAttrCase<"Transient", 1, "transient">,
  I32EnumAttrCase<"Immutable", 2, "immutable">,
  I32EnumAttrCase<"Ether", 3, "ether">,
  I32EnumAttrCase<"Exists", 4, "exists">]>;

def BMG_VarKind : BMG_Enum<"VarKind", "what a variable holds", [
  I32EnumAttrCase<"Value", 0, "value">,
  I32EnumAttrCase<"ArrayLength", 1, "array_length">,
  I32EnumAttrCase<"StringLength", 2, "string_length">,
  I32EnumAttrCase<"StringContent", 3, "string_content">]>;

def BMG_StepKind : BMG_Enum<"StepKind", "how a key leads to a slot", [
  I32EnumAttrCase<"Map", 0, "map">,
  I32EnumAttrCase<"StringMap", 1, "string_map">,
  I32EnumAttrCase<"VyperMap", 2, "vyper_map">,
  I32EnumAttrCase<"Array", 3, "array">,
  I32EnumAttrCase<"FixedArray", 4, "fixed_array">,
  I32EnumAttrCase<"Account", 5, "account">]>;

def BMG_MemberKind : BMG_Enum<"MemberKind", "how a linked contract comes to be", [
  I32EnumAttrCase<"Code", 0, "code">,
  I32EnumAttrCase<"Deployed", 1, "deployed">,
  I32EnumAttrCase<"Created", 2, "created">,
  I32EnumAttrCase<"Instances", 3, "instances">]>;

def BMG_CallKind : BMG_Enum<"CallKind", "how another contract is run", [
  I32EnumAttrCase<"Call", 0, "call">,
  I32EnumAttrCase<"Static", 1, "static">,
  I32EnumAttrCase<"Delegate", 2, "delegate">,
  I32EnumAttrCase<"Create", 3, "create">]>;

def BMG_StepAttr : AttrDef<BMG_Dialect, "Step"> {
  let mnemonic = "step";
  let summary = "One key on the way from a root slot to a variable";
  let description = [{
    A step takes a slot `s` and a key `k` to another slot:

    | kind | slot |
    | --- | --- |
    | `map` | `keccak(k . s) + offset` |
    | `string_map` | the same, over the bytes of the string whose identity is `k` |
    | `vyper_map` | `keccak(s . k) + offset` |
    | `array` | `keccak(s) + k * stride + offset` |
    | `fixed_array` | `s + k * stride + offset` |
    | `account` | `s`, in the instance of a linked contract whose address is `k` |

    Where an array packs several elements of `packedBits` bits into a slot, `k`
    picks both the slot and the bits. The syntax is `map + 2`, `array * 3 + 1`
    or `array packed 8`.
  }];
  let parameters = (ins EnumParameter<BMG_StepKind>:$kind, "uint64_t":$stride,
                        "unsigned":$packedBits, "uint64_t":$offset);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    bool isArray() const {
      return getKind() == StepKind::Array || getKind() == StepKind::FixedArray;
    }
  }];
}

def BMG_StepsAttr : TypedArrayAttrBase<BMG_StepAttr, "steps of a path">;

def BMG_Predicated : OpInterface<"Predicated"> {
  let cppNamespace = "::vetsc::bmg";
  let description = [{
    An effect that happens only if its predicate is not zero. The results of an
    effect that does not happen are unspecified, and nothing depends on them.
  }];
  let methods = [
    InterfaceMethod<"The predicate, or null if the effect always happens.",
                    "::mlir::Value", "getPredicate">,
    InterfaceMethod<"The predicate's place among the operands.",
                    "::mlir::MutableOperandRange", "getPredicateMutable">];
}

#endif // VETSC_DIALECT_BMG_BMGDIALECT_TD
