//===- EVMBase.td - The evm dialect, its enums and properties -------------===//

#ifndef VETSC_DIALECT_EVM_EVMBASE_TD
#define VETSC_DIALECT_EVM_EVMBASE_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def EVM_Dialect : Dialect {
  let name = "evm";
  let cppNamespace = "::vetsc::evm";
  let summary = "Ethereum bytecode in SSA form";
  let description = [{
    A contract holds one function for each way to enter it. A function is a
    control-flow graph with block arguments, in which the stack is gone and
    internal calls are inlined.

    Every value is a 256-bit word (`i256`), so operations print no types. A
    condition is true when it is not zero. Operands are in stack order: the
    first is the one that the instruction pops first, so `evm.shr %n, %x`
    shifts `%x` by `%n`.
  }];
  let hasCanonicalizer = 1;
  let hasConstantMaterializer = 1;
}

class EVM_Op<string mnemonic, list<Trait> traits = []>
    : Op<EVM_Dialect, mnemonic, traits>;

def EVM_Word : I<256>;

def EVM_Memory : Resource<"::vetsc::evm::MemoryResource">;
def EVM_State : Resource<"::vetsc::evm::StateResource">;
def EVM_ReadsMemory : MemoryEffects<[MemRead<EVM_Memory>]>;
def EVM_WritesMemory : MemoryEffects<[MemWrite<EVM_Memory>]>;
def EVM_ReadsState : MemoryEffects<[MemRead<EVM_State>]>;
def EVM_WritesState : MemoryEffects<[MemWrite<EVM_State>]>;

// Words and opcodes are kept in the operation, not uniqued as attributes: the
// lifter makes thousands of them and the passes read them all the time.
class EVM_Property<string type, string name, string summary>
    : Property<type, summary> {
  let convertToAttribute =
      "return ::vetsc::evm::get" # name # "Attr($_ctxt, $_storage);";
  let convertFromAttribute =
      "return ::vetsc::evm::read" # name # "Attr($_storage, $_attr, $_diag);";
  let parser = "if (::vetsc::evm::parse" # name #
               "($_parser, $_storage)) return ::mlir::failure();";
  let printer = "::vetsc::evm::print" # name # "($_printer, $_storage)";
  let readFromMlirBytecode = [{
    ::mlir::Attribute attr;
    if (::mlir::failed($_reader.readAttribute(attr)) ||
        ::mlir::failed(::vetsc::evm::read}] # name # [{Attr(
            $_storage, attr, [&] { return $_reader.emitError(); })))
      return ::mlir::failure();
  }];
  let writeToMlirBytecode = "$_writer.writeAttribute(::vetsc::evm::get" # name #
                            "Attr($_ctxt, $_storage));";
}

def EVM_WordProp : EVM_Property<"::vetsc::Word", "Word", "256-bit word">;
def EVM_OpcodeProp : EVM_Property<"::vetsc::Opcode", "Opcode", "opcode">;

def EVM_EntryKind : I32EnumAttr<"EntryKind", "way to enter a contract", [
    I32EnumAttrCase<"Constructor", 0, "constructor">,
    I32EnumAttrCase<"Function", 1, "function">,
    I32EnumAttrCase<"Receive", 2, "receive">,
    I32EnumAttrCase<"Fallback", 3, "fallback">]> {
  let cppNamespace = "::vetsc::evm";
}

def EVM_Mutability : I32EnumAttr<"Mutability", "state mutability", [
    I32EnumAttrCase<"Pure", 0, "pure">,
    I32EnumAttrCase<"View", 1, "view">,
    I32EnumAttrCase<"NonPayable", 2, "nonpayable">,
    I32EnumAttrCase<"Payable", 3, "payable">]> {
  let cppNamespace = "::vetsc::evm";
}

// What describes an entry point, in this dialect and in later ones.
defvar EVM_EntryAttrs = (ins
    SymbolNameAttr:$sym_name,
    EVM_EntryKind:$kind,
    EVM_Mutability:$mutability,
    OptionalAttr<UI32Attr>:$selector,
    OptionalAttr<StrAttr>:$signature,
    OptionalAttr<StrAttr>:$arguments);

defvar EVM_EntryFormat = [{
  $sym_name $kind (custom<Selector>($selector)^)? $mutability
}];

#endif // VETSC_DIALECT_EVM_EVMBASE_TD
