//===- Rules.cpp - vetsc rules --------------------------------------------===//

#include "lib/Report/Escape.h"
#include "lib/Spec/Catalogue.h"
#include "tools/vetsc/Command.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace vetsc;

static Expected<ExitStatus> runRules();

static Command command("rules", "List the rules, or explain one", R"(
  vetsc rules                            every rule, a line each
  vetsc rules voting                     those of one model, or of one action
  vetsc rules auction.cancel.no-bids     what one rule means
  vetsc rules --spec escrow.vspec        with a model of your own
)",
                       runRules);

namespace {
enum class Format { Text, Markdown };
} // namespace

static cl::opt<std::string> wanted(cl::Positional, cl::desc("[rule]"),
                                   cl::sub(command), cl::cat(flagCategory()));
static cl::list<std::string> specs("spec", cl::value_desc("file"),
                                   cl::desc("Add the rules of a spec file"),
                                   cl::sub(command), cl::cat(flagCategory()));
static cl::opt<Format> listFormat(
    "format", cl::desc("The form of the list"),
    cl::values(clEnumValN(Format::Text, "text", "for a terminal (default)"),
               clEnumValN(Format::Markdown, "markdown", "a table a model")),
    cl::sub(command), cl::cat(flagCategory()));
static OutputFlag output(command);

static void writeList(raw_ostream &os, ArrayRef<CatalogueEntry> entries) {
  size_t width = 0;
  for (const CatalogueEntry &entry : entries)
    width = std::max(width, entry.id.size());
  for (const CatalogueEntry &entry : entries)
    os << left_justify(entry.id, width + 2) << left_justify(entry.severity, 8)
       << printable(entry.holds) << '\n';
}

static void explain(raw_ostream &os, const CatalogueEntry &entry) {
  auto field = [&](StringRef label, StringRef text) {
    if (!text.empty())
      os << "  " << left_justify(label, 15) << printable(text) << '\n';
  };
  os << entry.id << '\n';
  field("severity", entry.severity);
  field("holds when", entry.holds);
  field("applies when", entry.applies.empty() ? "always" : entry.applies);
  const Rule *rule = entry.rule;
  if (!rule)
    return;
  field("a finding says", rule->message);
  field("with --strict", rule->strictMessage);
  field("shown by", rule->isDependence ? "the code that breaks it"
                                       : "transactions that were replayed");
  for (StringRef reason : make_first_range(rule->undecided))
    field("unknown when", reason);
  field("stated at", *rule->location.file + ":" + utostr(rule->location.line));
}

static std::string tableCell(StringRef text) {
  std::string cell;
  for (char c : printable(text))
    cell += StringRef("\\|<[*_`&").contains(c) ? std::string{'\\', c}
                                               : std::string{c};
  return cell;
}

static void writeHeading(raw_ostream &os, const Model *model) {
  os << "\n## " << (model ? model->name : "Across models") << "\n\n";
  if (model) {
    os << "Actions: ";
    interleaveComma(model->actions, os, [&](const Action &action) {
      os << '`' << action.name << '`';
    });
    os << ".\n\n";
  }
  os << "| rule | severity | it holds when | it applies when |\n"
        "| --- | --- | --- | --- |\n";
}

static void writeTables(raw_ostream &os, ArrayRef<CatalogueEntry> entries) {
  for (auto [i, entry] : enumerate(entries)) {
    if (i == 0 || entry.model != entries[i - 1].model)
      writeHeading(os, entry.model);
    bool isStrict = entry.rule && !entry.rule->strictMessage.empty();
    os << formatv("| `{0}` | {1} | {2} | {3}{4} |\n", entry.id, entry.severity,
                  tableCell(entry.holds),
                  entry.applies.empty() ? "always" : tableCell(entry.applies),
                  isStrict ? ", or with `--strict`" : "");
  }
}

static Expected<std::vector<CatalogueEntry>> selectRules(const Spec &spec) {
  std::vector<CatalogueEntry> entries = listRules(spec);
  StringRef name = StringRef(wanted).take_front(100);
  std::string nearest =
      min_element(entries, [&](const auto &a, const auto &b) {
        return name.edit_distance(a.id) < name.edit_distance(b.id);
      })->id;
  erase_if(entries, [&](const CatalogueEntry &entry) {
    return !wanted.empty() && !(entry.id + ".").starts_with(wanted + ".");
  });
  if (entries.empty())
    return createStringError("unknown rule '" + name + "'; did you mean '" +
                             nearest + "'?");
  return entries;
}

static Expected<ExitStatus> runRules() {
  Expected<Spec> spec = Spec::load(specs);
  if (!spec)
    return spec.takeError();
  Expected<std::vector<CatalogueEntry>> entries = selectRules(*spec);
  if (!entries)
    return entries.takeError();
  if (Error error = output.write([&](raw_ostream &os) {
        if (listFormat == Format::Markdown)
          writeTables(os, *entries);
        else if (entries->front().id == wanted)
          explain(os, entries->front());
        else
          writeList(os, *entries);
      }))
    return error;
  return ExitStatus::Clean;
}
