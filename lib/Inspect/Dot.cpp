//===- Dot.cpp - A transition's graph in Graphviz's language --------------===//

#include "lib/Inspect/Drawing.h"
#include "lib/Inspect/Listing.h"
#include "lib/Report/Escape.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::inspect;
using Kind = Line::Kind;

/// Data edges cross the whole picture. With many, it is neither legible nor
/// quickly laid out, and the labels say the same.
constexpr size_t maxLinesWithData = 48;
/// The time of a layout grows faster than its graph, which is cut off here.
constexpr size_t maxLines = 240;
constexpr size_t labelWidth = 56;

/// Writes `text` into a quoted label, broken at spaces. Graphviz expands both
/// backslash escapes and HTML entities there.
static void writeLabel(raw_ostream &os, StringRef text) {
  size_t column = 0;
  for (StringRef word : llvm::split(text, ' ')) {
    if (column && column + word.size() > labelWidth) {
      os << "\\n";
      column = 0;
    }
    if (column)
      os << ' ';
    column += word.size() + 1;
    for (char c : word) {
      if (c == '"' || c == '\\')
        os << '\\';
      os << c << (c == '&' ? "amp;" : "");
    }
  }
}

static StringRef getStyle(const Line &line) {
  switch (line.kind) {
  case Kind::Read:
    return isa<bmg::LoadOp, bmg::BalanceOp>(line.op)
               ? R"(style="filled,rounded" fillcolor="#e3f2e1")"
               : R"(style="filled,rounded" fillcolor="#dfecfa")";
  case Kind::Effect:
    return isa<bmg::StoreOp, bmg::ClearOp>(line.op) ? R"(fillcolor="#c8e6c4")"
                                                    : R"(fillcolor="#e6d9f5")";
  case Kind::Commit:
  case Kind::Revert:
    return R"(shape=ellipse fillcolor="#eeeeee")";
  default:
    return line.isTest() ? R"(fillcolor="#fff3c9")" : "fillcolor=white";
  }
}

/// Replaces what comes after the first `maxLines` by one node.
static void shorten(std::vector<Line> &lines) {
  if (lines.size() <= maxLines)
    return;
  std::string rest = "... and " + std::to_string(lines.size() - maxLines) +
                     " more nodes, which `vetsc inspect` lists as text";
  lines.resize(maxLines);
  for (Line &line : lines)
    for (unsigned *successor : {&line.next, &line.ifFalse})
      if (*successor != Line::none)
        *successor = std::min<unsigned>(*successor, maxLines);
  lines.push_back({Kind::Commit, rest});
}

/// The lines on the way to the one at `place`, which skip every other `if`.
static llvm::BitVector findPath(ArrayRef<Line> lines, Location place) {
  const Line *goal = llvm::find_if(lines, [&](const Line &line) {
    return line.kind == Kind::Commit ||
           (line.op && line.kind != Kind::Read && line.op->getLoc() == place);
  });
  size_t end = goal - lines.begin();
  llvm::BitVector path(lines.size());
  size_t i =
      llvm::find_if(lines,
                    [](const Line &line) { return line.kind != Kind::Read; }) -
      lines.begin();
  while (i <= end) {
    const Line &line = lines[i];
    path.set(i);
    bool leaves = line.kind == Kind::Repeat ||
                  (line.kind == Kind::If && line.ifFalse <= end &&
                   goal->kind != Kind::Commit);
    i = leaves ? line.ifFalse : line.next;
  }
  return path;
}

namespace {
struct DotWriter {
  void writeRoles(const Line &line);
  void writeNode(unsigned index);
  void writeEdges(unsigned index);
  void writeFlow(unsigned from, unsigned to, StringRef attributes);

  raw_ostream &os;
  evm::ContractOp contract;
  const VariableNames &names;
  ArrayRef<Line> lines;
  llvm::BitVector marked;
};
} // namespace

constexpr StringRef markedStyle =
    R"( class=violating color="#c62828" penwidth=2.5)";

void DotWriter::writeRoles(const Line &line) {
  if (!isa_and_present<bmg::LoadOp, bmg::StoreOp>(line.op))
    return;
  bmg::VarOp var = names.lookup(*line.op->getInherentAttr("var"));
  for (auto role : contract.getOps<bmg::RoleOp>()) {
    StringRef bound = role.getVariable().split('[').first;
    if (!bound.consume_front("@") || bound != var.getSymName())
      continue;
    os << "\\nrole: ";
    writeLabel(os, printable(role.getRole()));
  }
}

void DotWriter::writeNode(unsigned index) {
  const Line &line = lines[index];
  os << "  n" << index << " [label=\"";
  if (line.tags != bmg::Tags::None)
    os << '[' << bmg::formatTags(line.tags) << "] ";
  writeLabel(os, line.str());
  writeRoles(line);
  os << "\" " << getStyle(line);
  // Graphviz keeps the edges within a group straight.
  if (line.kind != Kind::Read)
    os << " group=depth" << line.depth;
  os << (marked[index] ? markedStyle : "") << "];\n";
}

void DotWriter::writeFlow(unsigned from, unsigned to, StringRef attributes) {
  bool isMarked = marked[from] && marked.find_next(from) == int(to);
  os << "  n" << from << " -> n" << to << " [" << attributes
     << (isMarked ? markedStyle : "") << "];\n";
}

void DotWriter::writeEdges(unsigned index) {
  const Line &line = lines[index];
  if (line.next != Line::none)
    writeFlow(index, line.next,
              line.isTest() ? "label=\"  T\" weight=8" : "weight=8");
  // Each `require` gets a revert of its own, or these edges would span it all.
  if (line.kind == Kind::Require)
    os << "  r" << index << " [label=\"[EH] revert\" "
       << getStyle({Kind::Revert}) << "];\n  n" << index << " -> r" << index
       << " [label=\" F\" weight=2];\n";
  else if (line.isTest())
    writeFlow(index, line.ifFalse, "label=\" F\"");
  if (lines.size() <= maxLinesWithData)
    for (unsigned input : line.inputs)
      os << "  n" << input << " -> n" << index
         << " [style=dashed color=\"#9e9e9e\" arrowsize=0.6];\n";
}

std::string inspect::drawDot(bmg::TransitionOp transition,
                             std::optional<Location> violation) {
  auto contract = transition->getParentOfType<evm::ContractOp>();
  VariableNames names(contract);
  std::vector<Line> lines = buildListing(transition, names);
  std::string dot;
  if (lines.empty())
    return dot;

  shorten(lines);
  llvm::raw_string_ostream os(dot);
  os << "digraph bmg {\n  label=\"";
  writeLabel(os, printable(contract.getSymName()) + "." + getTitle(transition));
  os << R"("; labelloc=t; fontname=Helvetica; ranksep=0.2; nslimit=4;
  node [shape=box style=filled fontname=Courier fontsize=10 height=0.3];
  edge [fontname=Helvetica fontsize=9];
)";
  DotWriter writer{os, contract, names, lines,
                   violation ? findPath(lines, *violation)
                             : llvm::BitVector(lines.size())};
  for (auto [i, line] : llvm::enumerate(lines))
    if (line.kind != Kind::Revert &&
        (line.kind != Kind::Read || lines.size() <= maxLinesWithData))
      writer.writeNode(i);
  for (unsigned i = 0; i < lines.size(); ++i)
    writer.writeEdges(i);
  os << "}\n";
  return dot;
}
