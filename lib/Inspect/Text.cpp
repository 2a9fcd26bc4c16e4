//===- Text.cpp - A contract's layout and BMG for a terminal --------------===//

#include "lib/Inspect/Listing.h"
#include "lib/Inspect/Writers.h"
#include "lib/Report/Escape.h"
#include "lib/Report/Report.h"
#include "llvm/Support/Format.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::inspect;

static void writeVariable(raw_ostream &os, bmg::VarOp var,
                          const VariableNames &names) {
  constexpr unsigned nameWidth = 32;
  const Word &slot = var.getSlot();
  os << "    " << llvm::left_justify(names.getPattern(var), nameWidth) << ' ';
  os << (var.getPlace() == bmg::Place::Storage ? "slot"
                                               : stringifyPlace(var.getPlace()))
     << ' ' << (slot.fitsIn64() ? slot.toDecimal() : slot.toHex());
  for (auto step : var.getSteps().getAsRange<bmg::StepAttr>()) {
    os << ", " << stringifyStepKind(step.getKind());
    if (step.getStride() > 1)
      os << " * " << step.getStride();
    if (step.getOffset())
      os << " + " << step.getOffset();
    os << (step.getPackedBits() ? " packed" : "");
  }
  if (var.getKind() == bmg::VarKind::StringContent)
    os << ": string";
  else if (var.getKind() == bmg::VarKind::Value)
    os << ": " << var.getBits() << " bits";
  if (var.getLowBit())
    os << " from bit " << var.getLowBit();
  os << '\n';
}

static void writeLine(raw_ostream &os, const Line &line) {
  using enum Line::Kind;
  if (llvm::is_contained({Read, Commit, Revert}, line.kind))
    return;
  if (line.startsElse)
    os.indent(2 + 2 * line.depth) << "else:\n";
  os.indent(4 + 2 * line.depth);
  os << line.str() << (line.kind == If || line.kind == Loop ? ":\n" : "\n");
}

void inspect::writeText(raw_ostream &os, evm::ContractOp contract) {
  os << "contract " << printable(contract.getSymName()) << '\n';
  if (ArrayAttr reasons = contract.getUnanalysedAttr())
    for (StringRef reason : reasons.getAsValueRange<StringAttr>())
      os << "  not analysed: " << printable(reason) << '\n';

  VariableNames names(contract);
  if (!contract.getOps<bmg::VarOp>().empty())
    os << "\n  state\n";
  for (auto var : contract.getOps<bmg::VarOp>())
    if (var.getKind() != bmg::VarKind::StringLength)
      writeVariable(os, var, names);

  bool followsBody = true;
  for (auto transition : contract.getOps<bmg::TransitionOp>()) {
    std::vector<Line> lines = buildListing(transition, names);
    if (std::exchange(followsBody, !lines.empty()) || !lines.empty())
      os << '\n';
    os << "  " << getTitle(transition) << ' '
       << stringifyMutability(transition.getMutability());
    if (transition.getSelector() && transition.getSignature())
      os << ' ' << selectorText(transition.getKind(), transition.getSelector());
    os << '\n';
    for (const Line &line : lines)
      writeLine(os, line);
  }
}
