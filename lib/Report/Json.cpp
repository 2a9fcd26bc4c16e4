//===- Json.cpp - The report as JSON --------------------------------------===//

#include "lib/Report/Writers.h"

#include <nlohmann/json.hpp>

using namespace vetsc;
using Json = nlohmann::ordered_json;

static Json orNull(const std::optional<std::string> &text) {
  return text ? Json(*text) : Json();
}

template <typename T, typename Convert>
static Json arrayOf(const std::vector<T> &items, Convert convert) {
  Json array = Json::array();
  for (const T &item : items)
    array.push_back(convert(item));
  return array;
}

static Json placeJson(const Place &place) {
  Json json = {{"file", place.file}};
  if (place.line)
    json["line"] = place.line;
  if (place.line && place.column)
    json["column"] = place.column;
  if (place.pc)
    json["pc"] = *place.pc;
  return json;
}

static Json verdictJson(const Verdict &verdict) {
  Json json = {{"rule", verdict.rule},
               {"verdict", bmg::stringifyOutcome(verdict.outcome).str()},
               {"severity", nameOf(verdict.severity).str()},
               {"message", verdict.message},
               {"location", placeJson(verdict.place)},
               {"fingerprint", verdict.fingerprint},
               {"assumes", verdict.assumes},
               {"roles", verdict.roles}};
  if (!verdict.reason.empty())
    json["reason"] = verdict.reason;
  if (const auto &suppression = verdict.suppression)
    json["suppressed"] = {{"by", suppression->kind == Suppression::Kind::Waiver
                                     ? "waiver"
                                     : "baseline"},
                          {"reason", suppression->reason}};
  if (verdict.witness)
    json["witness"] = Json::parse(verdict.witness->toJson());
  return json;
}

static Json functionJson(const FunctionReport &function) {
  return {{"selector", function.selector},
          {"signature", orNull(function.signature)},
          {"actions", function.actions},
          {"verdicts", arrayOf(function.verdicts, verdictJson)}};
}

static Json roleJson(const RoleBinding &role) {
  return {{"name", role.name},
          {"variable", role.variable},
          {"label", role.label},
          {"evidence", role.evidence}};
}

static Json remarkJson(const Remark &remark) {
  Json json = {{"message", remark.message}};
  if (!remark.function.empty())
    json["function"] = remark.function;
  return json;
}

static Json contractJson(const ContractReport &contract) {
  return {{"name", contract.name},
          {"artifacts", contract.artifacts},
          {"models", contract.models()},
          {"functions", arrayOf(contract.functions, functionJson)},
          {"roles", arrayOf(contract.roles, roleJson)},
          {"remarks", arrayOf(contract.remarks, remarkJson)},
          {"unanalysed", contract.unanalysed}};
}

static Json callJson(const WidgetReport::Call &call) {
  return {{"contract", call.contract}, {"selector", call.selector}};
}

static Json widgetJson(const WidgetReport &widget) {
  return {{"file", widget.place.file},
          {"line", widget.place.line},
          {"text", widget.text},
          {"action", orNull(widget.action)},
          {"calls", arrayOf(widget.calls, callJson)},
          {"verdicts", arrayOf(widget.verdicts, verdictJson)}};
}

static Json gapJson(const UIGap &gap) {
  return {{"file", gap.place.file},
          {"line", gap.place.line},
          {"what", gap.what},
          {"reason", gap.reason}};
}

static Json summaryJson(const Report &report) {
  Coverage coverage = report.coverage();
  return {
      {"functions", coverage.functions}, {"withAction", coverage.withAction},
      {"violated", coverage.violated},   {"suppressed", coverage.suppressed},
      {"proved", coverage.proved},       {"unknown", coverage.unknown},
      {"complete", report.isComplete()}};
}

void vetsc::writeJson(llvm::raw_ostream &os, const Report &report,
                      bool oneLine) {
  Json json = {{"version", 1},
               {"contracts", arrayOf(report.contracts, contractJson)},
               {"widgets", arrayOf(report.widgets, widgetJson)},
               {"gaps", arrayOf(report.gaps, gapJson)},
               {"warnings", report.warnings},
               {"unreadable", report.unreadable},
               {"summary", summaryJson(report)}};
  os << json.dump(oneLine ? -1 : 2, ' ', /*ensure_ascii=*/false,
                  Json::error_handler_t::replace);
  if (!oneLine)
    os << '\n';
}
