//===- Messages.cpp - The wording of findings and of the summary ----------===//

#include "lib/Report/Messages.h"

#include "lib/Input/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/LineIterator.h"

using namespace llvm;
using namespace vetsc;

std::string vetsc::toString(const Place &place) {
  std::string text = place.file;
  if (place.line)
    text += ":" + utostr(place.line);
  if (place.line && place.column)
    text += ":" + utostr(place.column);
  return text;
}

std::string vetsc::storyOf(const WitnessStep &step) {
  if (!step.story.empty())
    return step.story;
  return step.from + " sends " + toHexText(BytesRef(step.data).take_front(4));
}

std::string vetsc::storyOfDeployment(const Witness &witness) {
  return witness.deploy.story.empty()
             ? witness.deploy.from + " deploys the contract"
             : witness.deploy.story;
}

std::optional<std::string> vetsc::quoteSource(const Report &report,
                                              const Place &place) {
  constexpr size_t maxWidth = 160;
  if (!place.line || is_contained(report.changedSources, place.file) ||
      !sys::fs::is_regular_file(place.file))
    return std::nullopt;
  if (auto buffer = expectedToOptional(readText(place.file)))
    for (line_iterator line(**buffer); !line.is_at_eof(); ++line)
      if (line.line_number() == place.line)
        return line->trim().take_front(maxWidth).str();
  return std::nullopt;
}

std::string vetsc::signedDecimal(const Word &word) {
  return llvm::toString(word.toAPInt(), 10, /*Signed=*/true);
}

static std::string headline(const Verdict &verdict) {
  switch (verdict.outcome) {
  case Outcome::Violated:
    return verdict.message;
  case Outcome::Holds:
    return verdict.message.empty() ? "proved" : "proved: " + verdict.message;
  case Outcome::Unknown:
    return "neither proved nor refuted: " +
           (verdict.reason.empty() ? verdict.message : verdict.reason);
  case Outcome::NotApplicable:
    return "does not apply";
  }
  llvm_unreachable("unknown outcome");
}

static std::string tell(const Witness &witness) {
  std::vector<std::string> steps;
  if (!witness.deploy.story.empty())
    steps.push_back("0. " + witness.deploy.story);
  for (auto [index, step] : enumerate(witness.steps))
    steps.push_back(utostr(index + 1) + ". " + storyOf(step));
  return join(steps, "; ");
}

static void addEvidence(Message &message, const Report &report,
                        const VerdictRef &ref) {
  const Verdict &verdict = ref.verdict;
  if (ref.function) {
    for (const WidgetReport *widget :
         report.widgetsCalling(*ref.contract, *ref.function))
      message.notes.push_back({widget->text.empty()
                                   ? "a widget with no text leads here"
                                   : "\"" + widget->text + "\" leads here",
                               widget->place});
    for (const std::string &name : verdict.roles)
      if (const RoleBinding *role = ref.contract->findRole(name))
        message.notes.push_back({formatv("{0} is {1}: {2}", role->name,
                                         role->label, role->evidence)});
  }
  if (verdict.witness)
    message.notes.push_back({"witness: " + tell(*verdict.witness)});
  for (const std::string &assumption : verdict.assumes)
    message.notes.push_back({"assumes: " + assumption});
}

Message vetsc::describe(const Report &report, const VerdictRef &ref) {
  const Verdict &verdict = ref.verdict;
  std::string subject = ref.subject();
  if (!verdict.place.line && verdict.place.pc)
    subject += formatv(" at pc {0:x}", *verdict.place.pc);

  Message message{verdict.isFinding() ? Message::Kind::Error
                                      : Message::Kind::Remark,
                  verdict.place,
                  headline(verdict),
                  {},
                  verdict.op};
  if (verdict.outcome != Outcome::Violated) {
    message.text =
        formatv("{0}: {1} [{2}]", subject, message.text, verdict.rule);
    return message;
  }
  message.text += " [" + verdict.rule + "]";
  message.notes.push_back(
      {formatv("in {0}; severity {1}", subject, nameOf(verdict.severity))});
  if (ref.widget)
    message.notes.back().place = ref.widget->place;
  if (verdict.suppression)
    message.notes.push_back({"suppressed: " + verdict.suppression->reason});
  addEvidence(message, report, ref);
  return message;
}

static void describeVerdicts(std::vector<Message> &messages,
                             const Report &report,
                             ArrayRef<VerdictRef> verdicts, bool all) {
  for (Outcome outcome : {Outcome::Violated, Outcome::Unknown, Outcome::Holds})
    for (const VerdictRef &ref : verdicts)
      if (ref.verdict.outcome == outcome &&
          (all || ref.verdict.isFinding() ||
           (outcome == Outcome::Unknown && ref.contract)))
        messages.push_back(describe(report, ref));
}

std::vector<Message> vetsc::describeAll(const Report &report, bool all) {
  std::vector<Message> messages;
  for (const ContractReport &contract : report.contracts) {
    for (const std::string &reason : contract.unanalysed)
      messages.push_back(
          {Message::Kind::Warning,
           {contract.path()},
           "part of " + contract.name + " was not analysed: " + reason,
           {},
           contract.op});
    describeVerdicts(messages, report, contract.verdicts(), all);
    for (const Remark &remark : contract.remarks)
      messages.push_back({Message::Kind::Remark,
                          remark.place,
                          contract.name + (remark.function.empty() ? "" : ".") +
                              remark.function + ": " + remark.message,
                          {},
                          remark.op});
  }
  describeVerdicts(messages, report, report.widgetVerdicts(), all);
  if (all)
    for (const UIGap &gap : report.gaps)
      messages.push_back({Message::Kind::Remark, gap.place,
                          gap.what + " was not followed: " + gap.reason});
  return messages;
}

static std::string countOf(size_t count, StringRef noun) {
  return formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

static std::string summariseRules(const Coverage &coverage) {
  std::string text =
      formatv("rules: {0} violated, {1} proved, {2} unknown", coverage.violated,
              coverage.proved, coverage.unknown);
  if (coverage.suppressed)
    text += formatv(", {0} suppressed", coverage.suppressed);
  return text;
}

std::string vetsc::summarise(const Coverage &coverage) {
  return formatv("{0} of {1} with an action; {2}", coverage.withAction,
                 countOf(coverage.functions, "state-changing function"),
                 summariseRules(coverage));
}

std::string vetsc::summarise(const ContractReport &contract) {
  Coverage coverage;
  coverage.add(contract);
  std::vector<std::string> models = contract.models();
  std::string text =
      (models.empty() ? "no business model recognised" : join(models, ", ")) +
      "; " + summarise(coverage);
  if (!contract.unanalysed.empty())
    text += "; part was not analysed";
  return text;
}

std::string vetsc::summariseFrontEnd(const Report &report) {
  Coverage coverage;
  size_t calling = 0;
  for (const WidgetReport &widget : report.widgets) {
    coverage.add(widget.verdicts);
    calling += !widget.calls.empty();
  }
  std::string text = countOf(calling, "widget") + " tied to a function";
  if (!report.gaps.empty())
    text += ", " + countOf(report.gaps.size(), "part") + " not followed";
  return text + "; " + summariseRules(coverage);
}
