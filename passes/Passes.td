//===- Passes.td - The passes, in pipeline order -----------*- tablegen -*-===//

#ifndef VETSC_PASSES_PASSES_TD
#define VETSC_PASSES_PASSES_TD

include "mlir/Pass/PassBase.td"

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

def RecoverMemory : Pass<"evm-recover-memory", "::vetsc::evm::ContractOp"> {
  let summary = "Turn memory and calldata into values";
  let description = [{
    Forwards what is written to memory to the loads, hashes and calls that read
    it, turns reads of calldata into `evm.arg`, and sets each function's
    `arguments`. Checks that only guard the ABI decoder or the allocator are
    dropped, and so is all that becomes dead. A read that may see more than one
    write stays as it is.

    ```mlir
    %0 = evm.calldataload %c4
    evm.mstore %c0, %0
    evm.mstore %c32, %c3
    %1 = evm.keccak [%c0, %c64]
    ```

    becomes

    ```mlir
    %0 = evm.arg value [0] bits 256
    %1 = evm.hash(%0, %c3)
    ```
  }];
}

//===----------------------------------------------------------------------===//
// Linking
//===----------------------------------------------------------------------===//

class LinkPass<string name> : Pass<name, "::mlir::ModuleOp"> {
  let options = [ListOption<"links", "link", "std::string",
                            "Callees, each as CALLER=CALLEE">];
  let dependentDialects = ["::vetsc::bmg::BMGDialect"];
}

def LinkCode : LinkPass<"evm-link-code"> {
  let summary = "Inline libraries, and merge proxies with their implementations";
  let description = [{
    Code that a delegate call runs uses its caller's storage, so this comes after
    memory recovery and before storage recovery. A proxy gets the entry points of
    its implementation, which leaves the module. Each library and implementation
    is recorded as a `bmg.member`. One that is not at hand gives its caller a
    reason in `unanalysed`.
  }];
}

def LinkCalls : LinkPass<"bmg-link-calls"> {
  let summary = "Inline the contracts that each contract calls or creates";
  let description = [{
    Comes after storage recovery and before slicing. A contract gets a
    `bmg.member` for each callee that is known, with its variables and entry
    points, and its calls are replaced by the code that they run. The callee
    stays in the module, to be vetted on its own too.
  }];
}

//===----------------------------------------------------------------------===//
// Storage and slicing
//===----------------------------------------------------------------------===//

def RecoverStorage : Pass<"evm-recover-storage", "::vetsc::evm::ContractOp"> {
  let summary = "Replace storage slots by the variables that they hold";
  let description = [{
    Reads the slot arithmetic of all entry points as paths through maps, arrays
    and structs, splits packed slots into fields, and declares each field as a
    `bmg.var`. Loads and stores of slots, transient slots and immutables become
    `bmg.load` and `bmg.store`. A load that is not understood becomes
    `bmg.unknown`, and such a store `bmg.clobber`. Run `--evm-recover-memory`
    first, so that hashes show their inputs.
  }];
  let dependentDialects = ["::vetsc::bmg::BMGDialect"];
}

def MarkTxProperties
    : Pass<"evm-mark-tx-properties", "::vetsc::evm::ContractOp"> {
  let summary = "Tag the values that a transaction brings with it";
  let description = [{
    Gives the tag `TP` to the caller, the value sent, the arguments, the
    properties of the block, and block hashes.
  }];
  let dependentDialects = ["::vetsc::bmg::BMGDialect"];
}

def Slice : Pass<"bmg-slice", "::vetsc::evm::ContractOp"> {
  let summary = "Reduce each entry point to a transition of the BMG";
  let description = [{
    Turns branches into predicates and `bmg.require`, and loops into `bmg.loop`.
    Keeps the stores, payments, calls and checks and what they depend on, and
    tags them. Memory, logs and the compiler's own checks are left out. A view
    function's transition is empty.
  }];
  let dependentDialects = ["::vetsc::bmg::BMGDialect"];
}

//===----------------------------------------------------------------------===//
// The front end
//===----------------------------------------------------------------------===//

def AttachUI : Pass<"ui-attach", "::mlir::ModuleOp"> {
  let summary = "Read front ends, and add their widgets to the module";
  let description = [{
    Reads the source of each front end, and ties each widget to the transitions
    that it calls: by name where the module has signatures, and otherwise by the
    front end's own ABI or by hashing the name with the recovered argument
    types. Judges `ui.wired` and `ui.time-unit`, and records what could not be
    followed as `ui.gap`. It runs after `--bmg-slice`.
  }];
  let options = [
    ListOption<"paths", "path", "std::string", "Folders, pages or scripts">,
    ListOption<"specs", "spec", "std::string", "Spec files with more words">
  ];
  let dependentDialects = ["::vetsc::ui::UIDialect"];
}

//===----------------------------------------------------------------------===//
// Binding and checking
//===----------------------------------------------------------------------===//

def Bind : Pass<"bmg-bind", "::vetsc::evm::ContractOp"> {
  let summary = "Find each function's business actions, and the models' roles";
  let description = [{
    Evaluates the models of the spec on the transitions' dataflow, and adds a
    `bmg.action` for each action of a function and a `bmg.role` for each role
    that its rules use. The front end's words only rank the candidates. An op
    that is already there is a correction and stays; the action `none` says that
    a function has no action.

    ```mlir
    bmg.action @cancel "auction.cancel"
    bmg.role "auction.seller" = "@var0.0[lot]" because "it is set from the caller in create"
    ```
  }];
  let options = [
    ListOption<"specFiles", "spec", "std::string", "Spec files to add">];
}

def Check : Pass<"bmg-check", "::vetsc::evm::ContractOp"> {
  let summary = "Prove each rule, or find a witness against it";
  let description = [{
    Adds a `bmg.verdict` for each rule of each `bmg.action`. `holds` is a proof
    for all sequences of transactions, and `violated` has a witness that the
    concrete EVM has run on the real bytecode. Any other answer is `unknown`, with
    a reason.
  }];
  let options = [
    ListOption<"specFiles", "spec", "std::string", "Spec files to add">,
    Option<"strict", "strict", "bool", "false",
           "Make it a violation that there is no deadline">,
    Option<"depth", "depth", "unsigned", "15",
           "The most transactions in a witness">,
    Option<"timeout", "timeout", "unsigned", "60", "Seconds for each contract">,
    Option<"randomRuns", "random-runs", "unsigned", "0",
           "Test each model's verdicts on this many random runs">];
}

def Evaluate : Pass<"bmg-evaluate", "::vetsc::evm::ContractOp"> {
  let summary = "Show what a spec expression gives on a contract";
  let description = [{
    Emits a remark for each item of the result. This is how the author of a model
    sees why an action or a role was found, or was not. The IR is unchanged.
  }];
  let options = [
    ListOption<"specFiles", "spec", "std::string", "Spec files to add">,
    Option<"modelName", "model", "std::string", "\"common\"",
           "The model whose names the expression uses">,
    Option<"text", "expr", "std::string", "", "The expression">];
}

def CheckUI : Pass<"ui-check", "::mlir::ModuleOp"> {
  let summary = "Compare what widgets promise with what their functions do";
  let description = [{
    Of the actions that a widget's text can be read as, makes the one that its
    function performs the widget's promise. Gives that function a verdict for
    `ui.consistent`, which is a violation if it performs only other actions.
  }];
}

//===----------------------------------------------------------------------===//
// Reporting
//===----------------------------------------------------------------------===//

def ReportFindings : Pass<"bmg-report", "::mlir::ModuleOp"> {
  let summary = "Emit the findings as diagnostics";
  let description = [{
    Emits an error for each violated rule, with notes for the widgets that lead
    to it, the roles that it uses and its witness; a warning for each part that
    was not analysed; and a remark for each rule that is undecided. The wording
    is that of `vetsc check`. The IR is unchanged, and a finding does not fail
    the pass.
  }];
}

#endif // VETSC_PASSES_PASSES_TD
