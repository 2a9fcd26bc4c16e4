//===- UIOps.td - The ui dialect ---------------------------*- tablegen -*-===//

#ifndef VETSC_DIALECT_UI_UIOPS_TD
#define VETSC_DIALECT_UI_UIOPS_TD

include "mlir/IR/OpBase.td"

def UIDialect : Dialect {
  let name = "ui";
  let cppNamespace = "::vetsc::ui";
  let summary = "The widgets of a front end and the contract calls they make";
  let description = [{
    `--ui-attach` adds these ops to the module, beside the contracts. They are
    records: none has an operand or a result. A contract is named by a string,
    because a front end may also call contracts that are not being vetted.
  }];
}

class UIOp<string mnemonic, list<Trait> traits = []>
    : Op<UIDialect, mnemonic, traits>;

// An op whose one block lists further records.
class UIListOp<string mnemonic, list<Trait> traits = []>
    : UIOp<mnemonic, traits # [NoTerminator, SingleBlock, NoRegionArguments]> {
  let regions = (region MaxSizedRegion<1>:$records);
}

def FrontEndOp : UIOp<"front_end"> {
  let summary = "A front end that was read";
  let description = [{
    `topics` names the models that its pages speak of, the likeliest first.

    ```mlir
    ui.front_end "app/src" topics ["auction", "trading"]
    ```
  }];
  let arguments = (ins StrAttr:$path, StrArrayAttr:$topics);
  let assemblyFormat = "$path `topics` $topics attr-dict";
}

def WidgetOp : UIListOp<"widget"> {
  let summary = "An element that a user operates";
  let description = [{
    `candidates` holds every action that the text can be read as, the likeliest
    first. `action` is the one that it promises, and is absent when it promises
    nothing. `inferred` marks a text such as "Confirm", whose action comes from
    its surroundings. `surroundings` holds the form's labels, the nearest
    headings and the page title. The body lists calls and verdicts.

    ```mlir
    ui.widget "Cancel" at "Lot.vue" : 41 near ["Lot 7"]
        reads ["auction.cancel", "trading.cancel"] promises "auction.cancel" {
      ui.call "cancelLot" on "Auction" selector "0x96b5a755"
      ui.verdict "ui.wired" "holds"
    }
    ```
  }];
  let arguments = (ins StrAttr:$text, StrAttr:$file, I32Attr:$line,
      StrArrayAttr:$surroundings, StrArrayAttr:$candidates,
      OptionalAttr<StrAttr>:$action, UnitAttr:$inferred);
  let assemblyFormat = [{
    $text `at` $file `:` $line `near` $surroundings `reads` $candidates
    (`promises` $action^)? (`inferred` $inferred^)? attr-dict-with-keyword
    $records
  }];
  let hasVerifier = 1;
}

def CallOp : UIListOp<"call", [HasParent<"WidgetOp">]> {
  let summary = "A transaction that a widget sends";
  let description = [{
    `function` is the name as the front end spells it, and is empty for bare
    ether. `selector` is four bytes in hex, `receive` or `fallback`. The body
    lists the form fields that feed the arguments.

    ```mlir
    ui.call "createLot" on "Auction" selector "0x1e4f2c3a" with_ether {
      ui.field "End date" feeds 1 means "deadline"
    }
    ```
  }];
  let arguments = (ins StrAttr:$function, StrAttr:$contract, StrAttr:$selector,
      UnitAttr:$sendsEther);
  let assemblyFormat = [{
    $function `on` $contract `selector` $selector (`with_ether` $sendsEther^)?
    attr-dict-with-keyword ($records^)?
  }];
}

def FieldOp : UIOp<"field", [HasParent<"CallOp">]> {
  let summary = "A form field that feeds an argument";
  let description = [{
    `argument` counts the function's parameters from zero. `meaning` is the
    subject, such as `deadline`, `start`, `duration`, `price` or `goal`, whose
    words the label uses.
  }];
  let arguments = (ins StrAttr:$label, I32Attr:$argument,
      OptionalAttr<StrAttr>:$meaning);
  let assemblyFormat = "$label `feeds` $argument (`means` $meaning^)? attr-dict";
}

def VerdictOp : UIOp<"verdict", [HasParent<"WidgetOp">]> {
  let summary = "The outcome of `ui.wired` or `ui.time-unit` for a widget";
  let description = [{
    `verdict` is `holds`, `violated` or `unknown`. The location is the call
    site.

    ```mlir
    ui.verdict "ui.wired" "violated" because "Auction has no function 'end'"
    ```
  }];
  let arguments = (ins StrAttr:$rule, StrAttr:$verdict,
      OptionalAttr<StrAttr>:$message);
  let assemblyFormat = "$rule $verdict (`because` $message^)? attr-dict";
  let hasVerifier = 1;
}

def GapOp : UIOp<"gap"> {
  let summary = "A handler or a file that could not be followed";
  let description = [{
    ```mlir
    ui.gap "placeBid" at "Lot.vue" : 12 because "it is not defined in the source"
    ```
  }];
  let arguments = (ins StrAttr:$what, StrAttr:$file, I32Attr:$line,
      StrAttr:$reason);
  let assemblyFormat = "$what `at` $file `:` $line `because` $reason attr-dict";
}

#endif // VETSC_DIALECT_UI_UIOPS_TD
