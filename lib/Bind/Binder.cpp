//===- Binder.cpp - binds every model of a spec to one contract -----------===//

#include "lib/Bind/Binder.h"

#include "lib/Dialect/BMG/Members.h"
#include "lib/Dialect/UI/UIOps.h"

using namespace llvm;
using namespace vetsc;

Binder::Binder(const Spec &spec, evm::ContractOp contract,
               bool actionsAreListed)
    : spec(spec), program(contract), facts(program), domains(facts),
      trust(facts), observables(program.pool),
      lot{program.pool.fresh("lot", Range::ofBits(Word::numBits)),
          program.pool.fresh("sublot", Range::ofBits(Word::numBits))},
      account(program.pool.fresh("account", facts.caller.range())),
      actionsAreListed(actionsAreListed) {
  readFrontEnd();
}

bool vetsc::isCallOf(mlir::Operation *op, bmg::TransitionOp transition) {
  auto call = cast<ui::CallOp>(op);
  if (!transition ||
      call.getContract() !=
          transition->getParentOfType<evm::ContractOp>().getSymName())
    return false;
  if (uint32_t selector = 0; !call.getSelector().getAsInteger(0, selector))
    return transition.getSelector() == selector;
  return evm::symbolizeEntryKind(call.getSelector()) == transition.getKind();
}

static void addHints(UIHints &hints, ui::CallOp call) {
  auto widget = call->getParentOfType<ui::WidgetOp>();
  StringSet<> models;
  for (StringRef reading :
       widget.getCandidates().getAsValueRange<mlir::StringAttr>())
    if (widget.getAction() && models.insert(reading.split('.').first).second)
      hints.promises.insert(reading);
  for (auto field : call.getRecords().getOps<ui::FieldOp>())
    if (field.getMeaning())
      hints.fields.emplace_back(field.getArgument(), *field.getMeaning());
}

void Binder::readFrontEnd() {
  auto module = program.contract->getParentOfType<mlir::ModuleOp>();
  if (!module)
    return;
  for (auto frontEnd : module.getOps<ui::FrontEndOp>())
    if (topic.empty() && !frontEnd.getTopics().empty())
      topic = cast<mlir::StringAttr>(frontEnd.getTopics()[0]).getValue();
  for (auto widget : module.getOps<ui::WidgetOp>())
    for (auto call : widget.getRecords().getOps<ui::CallOp>())
      for (const Function &function : facts.functions)
        if (isCallOf(call, function.transition()))
          addHints(hints[&function], call);
}

const UIHints &Binder::hintsOf(const Function &function) const {
  static const UIHints none;
  auto found = hints.find(&function);
  return found == hints.end() ? none : found->second;
}

/// Fails unless `expr` names only variables of `program`, with their keys.
static Error verifyStatedRole(const Program &program, const Expr &expr) {
  if (expr.kind == Expr::Kind::Variable) {
    const Variable *variable = program.findVariable(expr.text);
    if (!variable)
      return createStringError("the contract has no variable @" + expr.text);
    if (variable->numKeys != expr.operands.size())
      return createStringError("@" + expr.text + " takes " +
                               Twine(variable->numKeys) + " keys");
  } else if (expr.kind == Expr::Kind::Name) {
    const PrimitiveInfo *primitive = findPrimitive(expr.text);
    if (!primitive || primitive->arity != expr.operands.size())
      return createStringError("unknown name '" + expr.text + "'");
  }
  for (const ExprRef &operand : expr.operands)
    if (Error error = verifyStatedRole(program, *operand))
      return error;
  return Error::success();
}

mlir::LogicalResult Binder::readRole(bmg::RoleOp op) {
  auto [modelName, name] = op.getRole().split('.');
  const Model *model = findByName(spec.models, modelName);
  if (!model || !isa_and_present<Role>(spec.resolve(*model, name)))
    return op.emitError("no model has a role '") << op.getRole() << "'";
  Expected<ExprRef> expr = parseSpecExpression(op.getVariable(), op.getRole());
  if (Error error = expr ? verifyStatedRole(program, **expr) : expr.takeError())
    return op.emitError("cannot bind '")
           << op.getRole() << "': " << toString(std::move(error));
  roles[op.getRole()] = *expr;
  return mlir::success();
}

mlir::LogicalResult Binder::readAction(bmg::ActionOp op) {
  auto [modelName, name] = op.getAction().split('.');
  const Model *model = findByName(spec.models, modelName);
  if (op.getAction() != "none" && !(model && findByName(model->actions, name)))
    return op.emitError("no model has an action '") << op.getAction() << "'";
  for (const Function &function : drop_begin(facts.functions))
    if (function.transition().getSymName() == op.getFunction()) {
      actions[&function].insert(op.getAction());
      return mlir::success();
    }
  return op.emitError("@") << op.getFunction()
                           << " is no function that changes something";
}

mlir::LogicalResult Binder::readCorrections() {
  for (auto op : program.contract.getOps<bmg::RoleOp>())
    if (failed(readRole(op)))
      return mlir::failure();
  for (auto op : program.contract.getOps<bmg::ActionOp>())
    if (failed(readAction(op)))
      return mlir::failure();
  return mlir::success();
}

const StringSet<> *Binder::statedActions(const Function &function) const {
  static const StringSet<> none;
  if (auto found = actions.find(&function); found != actions.end())
    return &found->second;
  // A single linked contract only serves this one. Instances are its lots.
  bmg::MemberOp member =
      program.members.empty() ? nullptr : bmg::getMember(function.transition());
  bool serves = member && member.getKind() != bmg::MemberKind::Instances;
  return actionsAreListed || serves || &function == trust.initialiser ? &none
                                                                      : nullptr;
}

Binding &Binder::bindingOf(const Model &model) {
  for (Binding &binding : bindings)
    if (&binding.model == &model)
      return binding;
  return bindings.emplace_back(*this, model);
}

ArrayRef<Performance> Binder::performances() {
  if (performed)
    return *performed;
  // An action that asks for this finds none, rather than asking for ever.
  performed.emplace();
  std::vector<Performance> all;
  for (const Model &model : spec.models)
    for (const Action &action : model.actions)
      for (const Function *function :
           functionsOf(bindingOf(model).effectsOf(action)))
        all.push_back({&bindingOf(model), &action, function});
  return *(performed = std::move(all));
}
