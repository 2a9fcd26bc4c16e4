//===- Tables.cpp - The figures as text and as a page ---------------------===//

#include "lib/Eval/Figures.h"
#include "lib/Report/Escape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

namespace {
/// The first row is the heading.
using Table = std::vector<std::vector<std::string>>;

struct Column {
  const char *key, *title;
};
} // namespace

constexpr Column caseColumns[] = {
    {"accuracy", "accuracy"},        {"faulty", "faulty"},
    {"patched", "patched"},          {"responseRate", "answered"},
    {"faithfulReasons", "faithful"}, {"score", "score"},
    {"determinism", "determinism"},  {"robustness", "robustness"}};
constexpr Column variantColumns[] = {{"augmented", "questions"},
                                     {"augmentedAccuracy", "right"},
                                     {"robustness", "still right"}};
constexpr Column missColumns[] = {
    {"file", "missed case"}, {"augmentation", "augmentation"},
    {"prompt", "prompt"},    {"temperature", "temperature"},
    {"answer", "answer"},    {"reason", "reason"}};

/// Rounds down, so that "1.000" means every one.
static std::string formatCell(const Figures &value) {
  if (value.is_number_float())
    return formatv("{0:f3}",
                   std::floor(value.get<double>() * 1000 + 1e-9) / 1000);
  if (value.is_string())
    return value;
  return value.is_null() ? "-" : value.dump();
}

static Table tabulate(StringRef title, const Figures &rows,
                      ArrayRef<Column> columns) {
  Table table = {{title.str()}};
  for (const Column &column : columns)
    table.back().emplace_back(column.title);
  for (const auto &[name, row] : rows.items()) {
    table.push_back({name});
    for (const Column &column : columns)
      table.back().push_back(formatCell(row.value(column.key, Figures())));
  }
  return table;
}

static Table tabulateMisses(const Figures &misses) {
  SmallVector<Column> columns;
  copy_if(missColumns, std::back_inserter(columns), [&](Column column) {
    return any_of(misses,
                  [&](const Figures &m) { return m.contains(column.key); });
  });
  Table table = tabulate("", misses, columns);
  for (std::vector<std::string> &row : table)
    row.erase(row.begin());
  return table;
}

static std::vector<Table> makeTables(const Figures &figures) {
  std::vector<Table> tables = {
      tabulate("", {{"all cases", figures}}, caseColumns),
      tabulate("difficulty", figures["byDifficulty"], caseColumns),
      tabulate("prompt", figures["byPrompt"], caseColumns),
      tabulate("temperature", figures["byTemperature"], caseColumns),
      tabulate("augmentation", figures["byAugmentation"], variantColumns),
      tabulate("rule", figures["byRule"], caseColumns),
      tabulateMisses(figures["misses"])};
  erase_if(tables, [](const Table &table) { return table.size() == 1; });
  return tables;
}

static std::vector<std::string> makeSummary(const Figures &figures) {
  auto field = [&](const char *key) { return formatCell(figures[key]); };
  const Figures &answers = figures["answers"];
  std::vector<std::string> lines = {
      formatv("{0} on {1} pairs (labels: {2}), {3} runs, seed {4}",
              field("detector"), field("pairs"), field("labels"), field("runs"),
              field("seed")),
      formatv("answers: {0} yes, {1} no, {2} n/a; output identical in all "
              "runs: {3}",
              answers["yes"].dump(), answers["no"].dump(),
              answers["n/a"].dump(), field("identicalOutput"))};
  for (const Figures &note : figures["notes"])
    lines.push_back("note: " + note.get<std::string>());
  return lines;
}

static void writeTable(raw_ostream &os, Table table) {
  constexpr size_t widestCell = 160;
  std::vector<size_t> widths(table.front().size());
  for (std::vector<std::string> &row : table)
    for (auto [cell, width] : zip(row, widths)) {
      cell = printable(
          cell.size() > widestCell ? cell.substr(0, widestCell) + "..." : cell);
      width = std::max(width, cell.size());
    }
  for (const std::vector<std::string> &row : table) {
    for (auto [cell, width] : zip(drop_end(row), widths))
      os << left_justify(cell, width + 2);
    os << row.back() << '\n';
  }
}

void eval::writeText(raw_ostream &os, const Figures &figures) {
  for (StringRef line : makeSummary(figures))
    os << printable(line) << '\n';
  for (Table &table : makeTables(figures))
    writeTable(os << '\n', std::move(table));
}

constexpr StringLiteral pageHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>vetsc-eval</title>
<style>
:root { color-scheme: light dark; }
body { font: 15px/1.4 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; margin: 2rem 0; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .75rem; text-align: left; border-bottom: 1px solid #8884; border-right: 4px solid Canvas; vertical-align: top; }
td:first-child { min-width: 16rem; }
td[style] { background: linear-gradient(to right, #2a95 var(--share), #d443 0); }
</style>
<h1>vetsc-eval</h1>
)";

/// A fraction is drawn as a bar behind its figure.
static void writeCell(raw_ostream &os, StringRef cell, StringRef heading) {
  double share = 0;
  if (heading != "temperature" && cell.contains('.') && to_float(cell, share))
    os << formatv("<td style=\"--share: {0:P1}\">", share);
  else
    os << "<td>";
  os << escapeHtml(cell);
}

void eval::writeHtml(raw_ostream &os, const Figures &figures) {
  os << pageHead;
  for (StringRef line : makeSummary(figures))
    os << "<p>" << escapeHtml(line) << "</p>\n";
  for (const Table &table : makeTables(figures)) {
    os << "<table>\n<tr>";
    for (StringRef heading : table.front())
      os << "<th>" << heading;
    for (const std::vector<std::string> &row : drop_begin(table)) {
      os << "\n<tr>";
      for (auto [cell, heading] : zip(row, table.front()))
        writeCell(os, cell, heading);
    }
    os << "\n</table>\n";
  }
}
