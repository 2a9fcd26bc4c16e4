//===- FromIR.cpp - Reading a report out of the result ops ----------------===//

#include "lib/Dialect/BMG/Members.h"
#include "lib/Dialect/EVM/Locations.h"
#include "lib/Dialect/UI/UIOps.h"
#include "lib/EVM/Keccak.h"
#include "lib/Report/Report.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace vetsc;
using llvm::Error;

std::string vetsc::selectorText(evm::EntryKind kind,
                                std::optional<uint32_t> selector) {
  if (selector)
    return llvm::formatv("{0:x8}", *selector);
  return evm::stringifyEntryKind(kind).str();
}

static std::vector<std::string> stringsOf(ArrayAttr array) {
  std::vector<std::string> result;
  if (array)
    for (StringRef value : array.getAsValueRange<StringAttr>())
      result.push_back(value.str());
  return result;
}

static std::string fingerprintOf(ArrayRef<std::string> parts) {
  Bytes hash;
  appendWord(hash, keccak(llvm::join(parts, "\n")), 8);
  return llvm::toHex(hash, /*LowerCase=*/true);
}

static Place placeOf(Location loc, Place otherwise) {
  otherwise.pc = evm::getProgramCounter(loc);
  if (FileLineColLoc source = evm::getSourceLocation(loc))
    return {source.getFilename().str(), source.getLine(), source.getColumn(),
            otherwise.pc};
  return otherwise;
}

/// Replaces each `@symbol` in `text` by the name of that variable.
static std::string withLabels(StringRef text, evm::ContractOp contract) {
  std::string result;
  while (text.contains('@')) {
    auto [before, rest] = text.split('@');
    StringRef symbol = rest.take_while(
        [](char c) { return llvm::isAlnum(c) || c == '.' || c == '_'; });
    auto variable = contract.lookupSymbol<bmg::VarOp>(symbol);
    result += (before + (variable ? variable.getDisplayName() : symbol)).str();
    text = rest.drop_front(symbol.size());
  }
  return result + text.str();
}

namespace {
class ContractReader {
public:
  ContractReader(evm::ContractOp op, ContractReport &report)
      : op(op), report(report) {}

  Error read();

private:
  void addFunction(bmg::TransitionOp transition);
  Error addVerdict(bmg::VerdictOp stated);
  void addRemark(bmg::RemarkOp remark);
  FunctionReport *find(std::optional<StringRef> symbol);
  /// Code that the compiler generated is placed at its function.
  Place placeIn(const FunctionReport *function, Location loc) const;

  evm::ContractOp op;
  ContractReport &report;
  llvm::StringMap<size_t> indexOfSymbol;
};
} // namespace

FunctionReport *ContractReader::find(std::optional<StringRef> symbol) {
  auto entry = indexOfSymbol.find(symbol.value_or(""));
  return entry == indexOfSymbol.end() ? nullptr
                                      : &report.functions[entry->second];
}

Place ContractReader::placeIn(const FunctionReport *function,
                              Location loc) const {
  return placeOf(loc, function ? function->place : Place{report.path()});
}

void ContractReader::addFunction(bmg::TransitionOp transition) {
  indexOfSymbol[transition.getSymName()] = report.functions.size();
  FunctionReport &function = report.functions.emplace_back();
  function.op = transition;
  function.place = placeIn(nullptr, transition.getLoc());
  function.selector =
      selectorText(transition.getKind(), transition.getSelector());
  if (std::optional<StringRef> signature = transition.getSignature())
    function.signature = signature->str();
  function.changesState =
      transition.getKind() != evm::EntryKind::Constructor &&
      transition.getMutability() >= evm::Mutability::NonPayable;
}

Error ContractReader::addVerdict(bmg::VerdictOp stated) {
  FunctionReport *function = find(stated.getFunction());
  if (!function)
    return llvm::createStringError("a verdict is about @" +
                                   stated.getFunction() +
                                   ", which is no transition");
  Verdict &verdict = function->verdicts.emplace_back(Verdict{
      .rule = stated.getRule().str(),
      .outcome = stated.getOutcome(),
      .severity =
          parseSeverity(stated.getSeverity()).value_or(Severity::Medium),
      .message = stated.getMessage().str(),
      .reason = stated.getReason().value_or("").str(),
      .assumes = stringsOf(stated.getAssumesAttr()),
      .roles = stringsOf(stated.getRolesAttr()),
      .place = placeIn(function, stated.getLoc()),
      .op = stated});
  verdict.fingerprint =
      fingerprintOf({verdict.rule, report.name, function->selector});
  if (std::optional<StringRef> witness = stated.getWitness())
    return Witness::fromJson(*witness).moveInto(verdict.witness);
  return Error::success();
}

void ContractReader::addRemark(bmg::RemarkOp remark) {
  const FunctionReport *function = find(remark.getFunction());
  report.remarks.push_back({remark.getMessage().str(),
                            function ? function->name() : "",
                            placeIn(function, remark.getLoc()), remark});
}

Error ContractReader::read() {
  report.op = op;
  report.name = op.getSymName();
  report.artifacts = stringsOf(op.getArtifactsAttr());
  report.unanalysed = stringsOf(op.getUnanalysedAttr());
  for (auto transition : op.getOps<bmg::TransitionOp>())
    // A single linked contract's functions are not this one's.
    if (bmg::MemberOp member = bmg::getMember(transition);
        !member || member.getKind() == bmg::MemberKind::Instances)
      addFunction(transition);
  for (auto function : op.getOps<evm::FuncOp>())
    report.unanalysed.push_back(
        selectorText(function.getKind(), function.getSelector()) +
        " has no business model graph");

  for (auto role : op.getOps<bmg::RoleOp>())
    report.roles.push_back({role.getRole().str(), role.getVariable().str(),
                            withLabels(role.getVariable(), op),
                            role.getEvidence().str()});
  for (auto action : op.getOps<bmg::ActionOp>())
    if (FunctionReport *function = find(action.getFunction());
        function && action.getAction() != "none")
      function->actions.push_back(action.getAction().str());
  for (auto remark : op.getOps<bmg::RemarkOp>())
    addRemark(remark);
  for (auto verdict : op.getOps<bmg::VerdictOp>())
    if (Error error = addVerdict(verdict))
      return error;
  // In the order of the source, where there is one.
  llvm::sort(report.functions, [](const auto &a, const auto &b) {
    return std::tie(a.place.file, a.place.line, a.selector) <
           std::tie(b.place.file, b.place.line, b.selector);
  });
  return Error::success();
}

/// `seen` tells apart widgets that have the same file name and text.
static WidgetReport readWidget(ui::WidgetOp op, llvm::StringMap<int> &seen) {
  WidgetReport widget{{op.getFile().str(), op.getLine()}, op.getText().str()};
  if (std::optional<StringRef> action = op.getAction())
    widget.action = action->str();
  for (auto call : op.getRecords().getOps<ui::CallOp>())
    widget.calls.push_back(
        {call.getContract().str(), call.getSelector().str()});
  for (auto stated : op.getRecords().getOps<ui::VerdictOp>()) {
    Verdict &verdict = widget.verdicts.emplace_back(
        Verdict{.rule = stated.getRule().str(),
                .outcome = bmg::symbolizeOutcome(stated.getVerdict())
                               .value_or(Outcome::Unknown),
                .place = placeOf(stated.getLoc(), widget.place),
                .op = stated});
    (verdict.outcome == Outcome::Unknown ? verdict.reason : verdict.message) =
        stated.getMessage().value_or("");
    std::string key = fingerprintOf(
        {verdict.rule, llvm::sys::path::filename(widget.place.file).str(),
         widget.text});
    verdict.fingerprint = fingerprintOf({key, std::to_string(seen[key]++)});
  }
  return widget;
}

llvm::Expected<Report> Report::build(ModuleOp module) {
  Report report;
  for (auto contract : module.getOps<evm::ContractOp>())
    if (Error error =
            ContractReader(contract, report.contracts.emplace_back()).read())
      return error;
  for (auto frontEnd : module.getOps<ui::FrontEndOp>())
    report.frontEnds.push_back(frontEnd.getPath().str());
  llvm::StringMap<int> seen;
  for (auto widget : module.getOps<ui::WidgetOp>())
    report.widgets.push_back(readWidget(widget, seen));
  for (auto gap : module.getOps<ui::GapOp>())
    report.gaps.push_back({{gap.getFile().str(), gap.getLine()},
                           gap.getWhat().str(),
                           gap.getReason().str()});
  return report;
}
