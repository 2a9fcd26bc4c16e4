//===- ResultOps.td - What binding and checking found ---------------------===//

#ifndef VETSC_DIALECT_BMG_RESULTOPS_TD
#define VETSC_DIALECT_BMG_RESULTOPS_TD

include "lib/Dialect/BMG/BMGDialect.td"

def BMG_Outcome : BMG_Enum<"Outcome", "the answer for one rule", [
  I32EnumAttrCase<"Holds", 0, "holds">,
  I32EnumAttrCase<"Violated", 1, "violated">,
  I32EnumAttrCase<"Unknown", 2, "unknown">,
  I32EnumAttrCase<"NotApplicable", 3, "n/a">]>;

def BMG_RoleOp : BMG_Op<"role"> {
  let summary = "A model's concept, bound to the contract's state";
  let description = [{
    `variable` shows what plays the role, and `evidence` says why it was chosen.
  }];
  let arguments = (ins StrAttr:$role, StrAttr:$variable, StrAttr:$evidence);
  let assemblyFormat = "$role `=` $variable `because` $evidence attr-dict";
}

def BMG_ActionOp : BMG_Op<"action"> {
  let summary = "A business action that a transition performs";
  let description = [{ `action` is named with its model, as in `auction.bid`. }];
  let arguments = (ins FlatSymbolRefAttr:$function, StrAttr:$action);
  let assemblyFormat = "$function $action attr-dict";
}

def BMG_VerdictOp : BMG_Op<"verdict"> {
  let summary = "Whether a transition keeps a rule";
  let description = [{
    `reason` explains an `unknown`, `assumes` lists what the verdict takes for
    granted, and `roles` names the roles that it used. `witness` is the JSON text
    of the transactions that show a violation.
  }];
  let arguments = (ins FlatSymbolRefAttr:$function, StrAttr:$rule,
                       BMG_Outcome:$outcome, StrAttr:$severity, StrAttr:$message,
                       OptionalAttr<StrAttr>:$reason,
                       DefaultValuedAttr<StrArrayAttr, "{}">:$assumes,
                       DefaultValuedAttr<StrArrayAttr, "{}">:$roles,
                       OptionalAttr<StrAttr>:$witness);
  let assemblyFormat = "$function $rule $outcome $message attr-dict";
}

def BMG_RemarkOp : BMG_Op<"remark"> {
  let summary = "Something worth knowing that is not a verdict";
  let description = [{ It concerns `function`, or without one the contract. }];
  let arguments = (ins StrAttr:$message, OptionalAttr<FlatSymbolRefAttr>:$function);
  let assemblyFormat = "$message (`on` $function^)? attr-dict";
}

#endif // VETSC_DIALECT_BMG_RESULTOPS_TD
