//===- Sarif.cpp - The report as SARIF 2.1.0 ------------------------------===//

#include "lib/Report/Escape.h"
#include "lib/Report/Messages.h"
#include "lib/Report/Version.h"
#include "lib/Report/Writers.h"
#include "lib/Spec/Catalogue.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <filesystem>

using namespace llvm;
using namespace vetsc;
using json::Array;
using json::Object;

/// Brackets would make a link, and braces a placeholder.
static Object message(StringRef text) {
  std::string escaped;
  for (char c : printable(text)) {
    if (c == '[' || c == ']' || c == '\\')
      escaped += '\\';
    else if (c == '{' || c == '}')
      escaped += c;
    escaped += c;
  }
  return Object{{"text", escaped}};
}

static std::string percentEncode(StringRef text, StringRef kept) {
  std::string result;
  for (char c : text)
    if (isAlnum(c) || kept.contains(c))
      result += c;
    else
      result += "%" + toHex(StringRef(&c, 1));
  return result;
}

/// Code scanning matches paths from the root of the checkout, which is the
/// working directory in CI.
static std::string uriOf(const std::string &file) {
  // A widget that was seen in a browser is at a URL.
  if (file.starts_with("http://") || file.starts_with("https://"))
    return percentEncode(file, "/._-~:?#&=%");
  std::error_code error;
  std::filesystem::path path = std::filesystem::path(file).lexically_normal();
  std::filesystem::path relative =
      path.lexically_proximate(std::filesystem::current_path(error));
  if (!relative.string().starts_with("../"))
    path = relative;
  return (path.is_absolute() ? "file://" : "") +
         percentEncode(path.string(), "/._-~");
}

/// Code scanning wants a line even where only the artifact is known.
static Object location(const Place &place, StringRef text = "") {
  Object region{{"startLine", std::max(place.line, 1U)}};
  if (place.line && place.column)
    region["startColumn"] = place.column;
  Object result{
      {"physicalLocation",
       Object{{"artifactLocation", Object{{"uri", uriOf(place.file)}}},
              {"region", std::move(region)}}}};
  if (!text.empty())
    result["message"] = message(text);
  return result;
}

static StringRef levelOf(Severity severity) {
  constexpr StringRef levels[] = {"note", "warning", "error"};
  return levels[unsigned(severity)];
}

static Object describeRule(const CatalogueEntry &rule) {
  // On the scale that code scanning uses, these are low, medium and high.
  constexpr StringRef scores[] = {"3.0", "5.5", "8.0"};
  Severity severity = parseSeverity(rule.severity).value_or(Severity::Medium);
  std::string help = ("This rule holds when " + rule.holds + ".").str();
  if (!rule.applies.empty())
    help += (" It applies when " + rule.applies + ".").str();
  return Object{
      {"id", printable(rule.id)},
      {"shortDescription", message(("Check that " + rule.holds).str())},
      {"fullDescription", message(help)},
      {"help", message(help + " See `vetsc rules " + rule.id + "`.")},
      {"defaultConfiguration", Object{{"level", levelOf(severity)}}},
      {"properties",
       Object{{"tags", Array{"security"}},
              {"security-severity", scores[unsigned(severity)]}}}};
}

/// Each transaction is placed at the function that it calls.
static Object codeFlow(const VerdictRef &ref) {
  Array steps;
  for (const WitnessStep &step : ref.verdict.witness->steps) {
    const FunctionReport *called = ref.contract->findCalled(step);
    bool isLast = &step == &ref.verdict.witness->steps.back();
    const Place &place = called && !isLast ? called->place : ref.verdict.place;
    steps.push_back(Object{{"location", location(place, storyOf(step))}});
  }
  return Object{
      {"threadFlows", Array{Object{{"locations", std::move(steps)}}}}};
}

static Object result(const Report &report, const VerdictRef &ref) {
  const Verdict &verdict = ref.verdict;
  Array related;
  for (const Message::Note &note : describe(report, ref).notes) {
    Object entry = location(note.place.value_or(verdict.place), note.text);
    entry["id"] = related.size();
    related.push_back(std::move(entry));
  }
  Object result{{"ruleId", printable(verdict.rule)},
                {"level", levelOf(verdict.severity)},
                {"message", message(ref.subject() + ": " + verdict.message)},
                {"locations", Array{location(verdict.place)}},
                {"relatedLocations", std::move(related)},
                {"partialFingerprints",
                 Object{{"primaryLocationLineHash", verdict.fingerprint + ":1"},
                        {"vetsc/v1", verdict.fingerprint}}}};
  if (verdict.witness && !verdict.witness->steps.empty())
    result["codeFlows"] = Array{codeFlow(ref)};
  if (verdict.suppression)
    result["suppressions"] = Array{
        Object{{"kind", "external"},
               {"justification", printable(verdict.suppression->reason)}}};
  return result;
}

/// What was not analysed, and the coverage, so that no results is not taken
/// for no faults.
static Object invocation(const Report &report) {
  Array notifications;
  auto notify = [&](StringRef level, const std::string &text) {
    notifications.push_back(
        Object{{"level", level}, {"message", message(text)}});
  };
  for (const std::string &warning :
       concat<const std::string>(report.unreadable, report.warnings))
    notify("warning", warning);
  for (const Message &said : describeAll(report))
    if (said.kind != Message::Kind::Error)
      notify(said.kind == Message::Kind::Warning ? "warning" : "note",
             said.text);
  for (const ContractReport &contract : report.contracts)
    notify("note", contract.name + ": " + summarise(contract));
  return Object{{"executionSuccessful", true},
                {"toolExecutionNotifications", std::move(notifications)}};
}

void vetsc::writeSarif(raw_ostream &os, const Report &report,
                       const Spec &spec) {
  Array rules, results;
  StringSet<> checked;
  for (const VerdictRef &ref : report.verdicts()) {
    checked.insert(ref.verdict.rule);
    if (ref.verdict.outcome == Outcome::Violated)
      results.push_back(result(report, ref));
  }
  for (const CatalogueEntry &rule : listRules(spec))
    if (checked.contains(rule.id))
      rules.push_back(describeRule(rule));
  Object driver{{"name", "vetsc"},
                {"semanticVersion", version},
                {"rules", std::move(rules)}};
  Object run{{"tool", Object{{"driver", std::move(driver)}}},
             {"invocations", Array{invocation(report)}},
             {"results", std::move(results)}};
  os << formatv(
      "{0:2}\n",
      json::Value(
          Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Array{std::move(run)}}}));
}
