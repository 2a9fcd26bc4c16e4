//===- Html.cpp - The report as one page that needs nothing else ----------===//

#include "lib/Html/Html.h"

#include "lib/Html/Style.inc"
#include "lib/Html/Timeline.h"
#include "lib/Inspect/Drawing.h"
#include "lib/Report/Escape.h"
#include "lib/Report/Messages.h"
#include "lib/Report/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace vetsc;

/// The page has no script, and the browser is told to load and run nothing.
constexpr StringLiteral head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>vetsc report</title>
)";

namespace {
class PageWriter {
public:
  PageWriter(raw_ostream &os, const Report &report) : os(os), report(report) {}

  void write();

private:
  /// Every value is escaped, so markup can come only from `markup`.
  template <typename... Ts>
  void put(const char *markup, const Ts &...values) {
    os << formatv(markup, escapeHtml(formatv("{0}", values).str())...);
  }

  void writeOverview();
  void writeContract(const ContractReport &contract);
  void writeFunction(const ContractReport &contract,
                     const FunctionReport &function);
  void writeGraph(const std::string &dot);
  void writeFrontEnd();
  void writeFinding(const VerdictRef &ref);
  void writeWidget(const WidgetReport &widget);
  void writeTimeline(const VerdictRef &ref);
  void writeRules(const ContractReport &contract);
  void writeRoles(const ContractReport &contract);

  raw_ostream &os;
  const Report &report;
};
} // namespace

void PageWriter::writeWidget(const WidgetReport &widget) {
  put("<span class=widget>{0}</span> <span class=faint>{1}</span> ",
      widget.text.empty() ? "(no text)" : widget.text, toString(widget.place));
}

void PageWriter::writeTimeline(const VerdictRef &ref) {
  Expected<Timeline> timeline =
      Timeline::replay(*ref.contract, *ref.verdict.witness);
  if (!timeline)
    return put("<p class=unknown>The witness could not be shown: {0}</p>\n",
               toString(timeline.takeError()));
  put("<h4>Witness</h4><p class=faint>Balances are in wei after each step: "
      "what "
      "the contract holds, and what each account has gained or lost.</p>\n"
      "<div class=scroll><table class=timeline><tr><th>step<th>transaction"
      "<th class=number>time<th class=number>contract");
  for (const std::string &account : timeline->accounts)
    put("<th class=number>{0}", account);
  for (auto [index, row] : enumerate(timeline->rows)) {
    put("\n<tr><td>{0}<td{1}>{2}<td class=number>+{3} s<td class=number>{4}",
        index, &row == &timeline->rows.back() ? " class=violated" : "",
        row.story, row.elapsed.toDecimal(), row.held.toDecimal());
    for (const Word &gain : row.gains)
      put("<td class=number>{0}{1}",
          gain.isZero() || gain.isNegative() ? "" : "+", signedDecimal(gain));
  }
  put("</table></div>\n");
}

void PageWriter::writeFinding(const VerdictRef &ref) {
  const Verdict &verdict = ref.verdict;
  put("<article class='finding{0}' id='{1}'><h3>{2}</h3>\n"
      "<p><code class=violated>{3}</code> <span class=faint>severity {4}, in "
      "{5}, at {6}</span></p>\n",
      verdict.suppression ? " suppressed" : "", verdict.fingerprint,
      verdict.message, verdict.rule, nameOf(verdict.severity), ref.subject(),
      toString(verdict.place));
  if (verdict.suppression)
    put("<p>Suppressed: {0}</p>\n", verdict.suppression->reason);
  if (std::optional<std::string> line = quoteSource(report, verdict.place))
    put("<pre><span class=faint>{0}</span>  {1}</pre>\n", verdict.place.line,
        *line);
  if (ref.function) {
    for (const WidgetReport *widget :
         report.widgetsCalling(*ref.contract, *ref.function)) {
      put("<p>");
      writeWidget(*widget);
      put("calls <code>{0}</code></p>\n", ref.function->name());
    }
    for (const std::string &name : verdict.roles)
      if (const RoleBinding *role = ref.contract->findRole(name))
        put("<p><b>{0}</b> is <code>{1}</code>: {2}</p>\n", role->name,
            role->label, role->evidence);
  }
  for (const std::string &assumption : verdict.assumes)
    put("<p><b>Assumes</b> {0}</p>\n", assumption);
  if (verdict.witness)
    writeTimeline(ref);
  if (ref.function) {
    put("<details open><summary>The path through the function</summary>\n");
    writeGraph(inspect::drawDot(ref.function->op, verdict.op->getLoc()));
    put("</details>\n");
  }
  put("</article>\n");
}

void PageWriter::writeRules(const ContractReport &contract) {
  if (all_of(contract.functions, [](auto &f) { return f.verdicts.empty(); }))
    return;
  put("<h3>Rules</h3><div class=scroll><table class=rules><tr><th>function"
      "<th>rule<th>verdict<th>detail\n");
  for (const FunctionReport &function : contract.functions)
    for (const Verdict &verdict : function.verdicts) {
      bool applies = verdict.outcome != Outcome::NotApplicable;
      StringRef outcome = bmg::stringifyOutcome(verdict.outcome);
      put("<tr><td><code>{0}</code><td><code>{1}</code><td "
          "class={2}>{3}<td>{4}",
          function.name(), verdict.rule, applies ? outcome : "faint",
          verdict.outcome == Outcome::Holds ? "proved" : outcome,
          verdict.reason.empty() ? verdict.message : verdict.reason);
      for (const std::string &assumption : verdict.assumes)
        put("<br><span class=faint>assumes {0}</span>", assumption);
      put("\n");
    }
  put("</table></div>\n");
}

void PageWriter::writeRoles(const ContractReport &contract) {
  if (contract.roles.empty())
    return;
  put("<h3>Roles</h3><div class=scroll><table><tr><th>role<th>played by"
      "<th>evidence\n");
  for (const RoleBinding &role : contract.roles)
    put("<tr><td>{0}<td><code>{1}</code><td>{2}\n", role.name, role.label,
        role.evidence);
  put("</table></div>\n");
}

void PageWriter::writeGraph(const std::string &dot) {
  if (dot.empty())
    return put("<p class=faint>It checks nothing and changes nothing.</p>\n");
  // A larger graph cannot be read, and can take minutes to lay out.
  constexpr size_t maxNodesAndEdges = 400;
  if (StringRef(dot).count('\n') > maxNodesAndEdges)
    return put("<p class=faint>It is too large to draw; <code>vetsc "
               "inspect</code> lists it.</p>\n");
  Expected<inspect::Picture> picture = inspect::renderSvg(dot);
  if (!picture)
    return put("<p class=unknown>{0}</p>\n", toString(picture.takeError()));
  os << "<div class=graph>" << picture->svg << "</div>\n";
}

void PageWriter::writeFunction(const ContractReport &contract,
                               const FunctionReport &function) {
  bool isViolated = any_of(function.verdicts, std::mem_fn(&Verdict::isFinding));
  put("<details><summary><code{0}>{1}</code> {2} ",
      isViolated ? " class=violated" : "", function.name(),
      join(function.actions, ", "));
  for (const WidgetReport *widget : report.widgetsCalling(contract, function))
    writeWidget(*widget);
  put("</summary>\n");
  writeGraph(inspect::drawDot(function.op));
  put("</details>\n");
}

void PageWriter::writeContract(const ContractReport &contract) {
  put("<h2>{0}</h2><p class=faint>{1}</p><p>{2}</p>\n", contract.name,
      join(contract.artifacts, ", "), summarise(contract));
  for (const std::string &reason : contract.unanalysed)
    put("<p class=unknown>Not analysed: {0}</p>\n", reason);
  for (const Remark &remark : contract.remarks)
    put("<p><code>{0}</code> {1}</p>\n", remark.function, remark.message);
  for (const VerdictRef &ref : contract.verdicts())
    if (ref.verdict.outcome == Outcome::Violated)
      writeFinding(ref);
  writeRules(contract);
  writeRoles(contract);
  put("<h3>Business model graphs</h3>\n");
  for (const FunctionReport &function : contract.functions)
    if (function.changesState || function.selector == "constructor")
      writeFunction(contract, function);
}

void PageWriter::writeFrontEnd() {
  put("<h2>Front end</h2><p class=faint>{0}</p><p>{1}</p>\n",
      join(report.frontEnds, ", "), summariseFrontEnd(report));
  for (const VerdictRef &ref : report.widgetVerdicts())
    if (ref.verdict.outcome == Outcome::Violated)
      writeFinding(ref);
  for (const UIGap &gap : report.gaps)
    put("<p class=unknown>{0}: {1} was not followed: {2}</p>\n",
        toString(gap.place), gap.what, gap.reason);
}

void PageWriter::writeOverview() {
  put("<h1>vetsc report</h1><p>{0}</p>\n", summarise(report.coverage()));
  if (!report.isComplete())
    put("<p class=unknown>Part was not analysed.</p>\n");
  for (const std::string &warning :
       concat<const std::string>(report.unreadable, report.warnings))
    put("<p class=unknown>{0}</p>\n", warning);
  put("<ul>\n");
  for (const VerdictRef &ref : report.verdicts())
    if (ref.verdict.isFinding())
      put("<li><a href='#{0}'>{1}: {2}</a> <span class=faint>{3}</span>\n",
          ref.verdict.fingerprint, ref.subject(), ref.verdict.message,
          nameOf(ref.verdict.severity));
  put("</ul>\n");
}

void PageWriter::write() {
  os << head << "<style>\n" << style << "</style>\n";
  writeOverview();
  for (const ContractReport &contract : report.contracts)
    writeContract(contract);
  if (!report.frontEnds.empty())
    writeFrontEnd();
  put("<p class=faint>vetsc {0}</p>\n</html>\n", version);
}

void vetsc::writeHtml(raw_ostream &os, const Report &report) {
  PageWriter(os, report).write();
}
