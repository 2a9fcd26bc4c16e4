//===- Report.cpp - What a run found, as every format tells it ------------===//

#include "lib/Report/Report.h"

using namespace llvm;
using namespace vetsc;

StringRef vetsc::nameOf(Severity severity) {
  constexpr StringRef names[] = {"low", "medium", "high"};
  return names[unsigned(severity)];
}

std::optional<Severity> vetsc::parseSeverity(StringRef name) {
  for (Severity severity : {Severity::Low, Severity::Medium, Severity::High})
    if (nameOf(severity) == name)
      return severity;
  return std::nullopt;
}

std::vector<std::string> vetsc::namesOfFunction(StringRef selector,
                                                StringRef signature) {
  if (signature.empty())
    return {selector.str()};
  return {signature.str(), signature.split('(').first.str(), selector.str()};
}

std::vector<std::string> ContractReport::models() const {
  std::vector<std::string> result;
  for (const FunctionReport &function : functions)
    for (StringRef action : function.actions)
      if (StringRef model = action.split('.').first;
          !is_contained(result, model))
        result.push_back(model.str());
  return result;
}

const FunctionReport *
ContractReport::findCalled(const WitnessStep &step) const {
  if (step.to)
    return nullptr;
  std::string selector = step.data.empty()
                             ? "receive"
                             : toHexText(BytesRef(step.data).take_front(4));
  for (StringRef wanted : {StringRef(selector), StringRef("fallback")})
    for (const FunctionReport &function : functions)
      if (function.selector == wanted)
        return &function;
  return nullptr;
}

const RoleBinding *ContractReport::findRole(StringRef role) const {
  auto found = find_if(roles, [&](auto &bound) { return bound.name == role; });
  return found == roles.end() ? nullptr : &*found;
}

std::string VerdictRef::subject() const {
  if (widget)
    return "the widget \"" + widget->text + "\"";
  return contract->name + "." + function->name();
}

void Coverage::add(ArrayRef<Verdict> verdicts) {
  for (const Verdict &verdict : verdicts) {
    violated += verdict.isFinding();
    suppressed += verdict.suppression.has_value();
    proved += verdict.outcome == Outcome::Holds;
    unknown += verdict.outcome == Outcome::Unknown;
  }
}

void Coverage::add(const ContractReport &contract) {
  for (const FunctionReport &function : contract.functions) {
    functions += function.changesState;
    withAction += function.changesState && !function.actions.empty();
    add(function.verdicts);
  }
}

std::vector<VerdictRef> ContractReport::verdicts() const {
  std::vector<VerdictRef> result;
  for (const FunctionReport &function : functions)
    for (const Verdict &verdict : function.verdicts)
      result.push_back({verdict, this, &function});
  return result;
}

std::vector<VerdictRef> Report::widgetVerdicts() const {
  std::vector<VerdictRef> result;
  for (const WidgetReport &widget : widgets)
    for (const Verdict &verdict : widget.verdicts)
      result.push_back({.verdict = verdict, .widget = &widget});
  return result;
}

std::vector<VerdictRef> Report::verdicts() const {
  std::vector<VerdictRef> result;
  for (const ContractReport &contract : contracts)
    copy(contract.verdicts(), std::back_inserter(result));
  copy(widgetVerdicts(), std::back_inserter(result));
  return result;
}

std::vector<const WidgetReport *>
Report::widgetsCalling(const ContractReport &contract,
                       const FunctionReport &function) const {
  std::vector<const WidgetReport *> result;
  for (const WidgetReport &widget : widgets)
    if (any_of(widget.calls, [&](const WidgetReport::Call &call) {
          return call.contract == contract.name &&
                 call.selector == function.selector;
        }))
      result.push_back(&widget);
  return result;
}

Coverage Report::coverage() const {
  Coverage coverage;
  for (const ContractReport &contract : contracts)
    coverage.add(contract);
  for (const WidgetReport &widget : widgets)
    coverage.add(widget.verdicts);
  return coverage;
}

bool Report::isComplete() const {
  return unreadable.empty() && all_of(contracts, [](const auto &contract) {
           return contract.unanalysed.empty();
         });
}
