//===- Triage.cpp - Deciding which findings fail a run --------------------===//

#include "lib/Triage/Triage.h"

#include "lib/Input/Json.h"
#include "lib/Input/Text.h"

using namespace llvm;
using namespace vetsc;

Expected<StringSet<>> vetsc::readBaseline(StringRef path) {
  auto buffer = readText(path);
  if (!buffer)
    return buffer.takeError();
  auto document = JsonDocument::parse((*buffer)->getBuffer());
  if (!document)
    return fileError(path, toString(document.takeError()));
  Json report = document->root();
  if (report["version"].integer() != 1 || !report["contracts"].isArray())
    return fileError(path, "is not a report of `vetsc check --format json`");

  std::vector<Json> subjects = report["widgets"].elements();
  for (Json contract : report["contracts"].elements())
    append_range(subjects, contract["functions"].elements());
  StringSet<> fingerprints;
  for (Json subject : subjects)
    for (Json verdict : subject["verdicts"].elements())
      if (verdict["verdict"].string() == "violated")
        fingerprints.insert(verdict["fingerprint"].string());
  return fingerprints;
}

static bool covers(const Waiver &waiver, const VerdictRef &ref) {
  if (waiver.rule.text != ref.verdict.rule ||
      !is_contained({StringRef(), StringRef(ref.verdict.fingerprint)},
                    waiver.fingerprint))
    return false;
  if (!ref.contract)
    return waiver.contract.empty() && waiver.function.empty();
  return (waiver.contract.empty() || waiver.contract == ref.contract->name) &&
         (waiver.function.empty() ||
          is_contained(namesOfFunction(ref.function->selector,
                                       ref.function->signature.value_or("")),
                       waiver.function));
}

void vetsc::triage(Report &report, const Config &config,
                   const StringSet<> &baseline) {
  std::vector<bool> used(config.waivers.size());
  auto apply = [&](std::vector<Verdict> &verdicts,
                   const ContractReport *contract,
                   const FunctionReport *function) {
    erase_if(verdicts, [&](const Verdict &verdict) {
      return is_contained(config.disabledRules, verdict.rule);
    });
    for (Verdict &verdict : verdicts) {
      if (verdict.outcome != Outcome::Violated)
        continue;
      if (baseline.contains(verdict.fingerprint))
        verdict.suppression = {Suppression::Kind::Baseline, "in the baseline"};
      for (auto [index, waiver] : enumerate(config.waivers))
        if (covers(waiver, {verdict, contract, function})) {
          verdict.suppression = {Suppression::Kind::Waiver, waiver.reason};
          used[index] = true;
        }
    }
  };
  for (ContractReport &contract : report.contracts)
    for (FunctionReport &function : contract.functions)
      apply(function.verdicts, &contract, &function);
  for (WidgetReport &widget : report.widgets)
    apply(widget.verdicts, nullptr, nullptr);

  for (auto [index, waiver] : enumerate(config.waivers))
    if (!used[index])
      report.warnings.push_back(waiver.rule.place +
                                ": the waiver covers no finding");
  std::vector<std::string> names;
  for (const ContractReport &contract : report.contracts)
    names.push_back(contract.name);
  for (const ContractConfig &contract : config.contracts)
    if (Error error = contract.name.expectOneOf(names, "contract"))
      report.warnings.push_back(toString(std::move(error)));
}

Expected<FailPolicy> FailPolicy::parse(ArrayRef<std::string> words) {
  FailPolicy policy;
  std::optional<Severity> least;
  for (const std::string &word : words) {
    if (Error error = Setting{word, "--fail-on"}.expectOneOf(
            {"high", "medium", "low", "unknown", "unrecognised"}, "condition"))
      return error;
    if (std::optional<Severity> severity = parseSeverity(word))
      least = std::min(*severity, least.value_or(*severity));
    policy.unknown |= word == "unknown";
    policy.unrecognised |= word == "unrecognised";
  }
  policy.severity = least.value_or(Severity::Low);
  return policy;
}

ExitStatus FailPolicy::judge(const Report &report) const {
  for (const VerdictRef &ref : report.verdicts())
    if (ref.verdict.isFinding() && ref.verdict.severity >= severity)
      return ExitStatus::Violation;
  bool hasUnrecognised = any_of(report.contracts, [](const auto &contract) {
    return contract.models().empty();
  });
  if (!report.isComplete() || (unknown && report.coverage().unknown) ||
      (unrecognised && hasUnrecognised))
    return ExitStatus::Incomplete;
  return ExitStatus::Clean;
}
