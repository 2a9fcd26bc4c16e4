//===- Listing.cpp - A transition as the lines that a person reads --------===//

#include "lib/Inspect/Listing.h"

#include "lib/Inspect/Placement.h"
#include "lib/Report/Escape.h"
#include "lib/Report/Report.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::inspect;
using Kind = Line::Kind;

namespace {
class Lister {
public:
  Lister(bmg::TransitionOp transition, const VariableNames &variables)
      : os(text), printer(os, transition, variables) {}

  void add(const Statement &statement);
  std::vector<Line> finish();

private:
  /// A way out of a line whose successor is not written yet.
  struct Exit {
    unsigned line;
    bool isFalse;
  };
  /// A nest that is being written, and its `if` or loop.
  struct Open {
    Nest *nest;
    unsigned line;
    /// The ways round it.
    SmallVector<Exit> bypasses;
    bool isElse = false;
  };

  void moveTo(Nest *nest);
  void close();
  unsigned addLine(Kind kind, Operation *op, bmg::Tags tags);
  unsigned findInput(Value value);
  void printEffect(Operation *op);
  void printCall(bmg::CallOp call);
  void printAssignments(ValueRange targets, ValueRange values);

  SmallString<128> text;
  llvm::raw_svector_ostream os;
  ExpressionPrinter printer;
  std::vector<Line> lines;
  DenseMap<Value, unsigned> definitions;
  SmallVector<Open> open;
  SmallVector<Exit> exits, failures;
  unsigned lastLoop = 0;
  bool startsElse = false;
  llvm::SmallDenseMap<char, unsigned> numNames;
};
} // namespace

unsigned Lister::findInput(Value value) {
  auto [known, isNew] = definitions.try_emplace(value, lines.size());
  if (!isNew)
    return known->second;
  Operation *read = value.getDefiningOp();
  printer.printDefinition(read);
  lines.push_back({Kind::Read, std::string(text), 0, bmg::getTags(read), read});
  text.clear();
  return known->second;
}

/// Makes a line of what has been printed, as the next in the flow.
unsigned Lister::addLine(Kind kind, Operation *op, bmg::Tags tags) {
  Line line{kind, std::string(text), unsigned(open.size()), tags, op};
  line.startsElse = std::exchange(startsElse, false);
  text.clear();
  for (Value value : SmallVector<Value>(printer.mentioned))
    if (unsigned input = findInput(value);
        !llvm::is_contained(line.inputs, input))
      line.inputs.push_back(input);
  printer.mentioned.clear();

  unsigned index = lines.size();
  lines.push_back(std::move(line));
  for (Exit exit : exits)
    (exit.isFalse ? lines[exit.line].ifFalse : lines[exit.line].next) = index;
  exits.assign({{index, false}});
  return index;
}

void Lister::close() {
  Open last = open.pop_back_val();
  llvm::append_range(exits, last.bypasses);
}

static bool areOpposite(Value a, Value b) {
  auto negates = [](Value x, Value y) {
    auto negation = x.getDefiningOp<evm::IsZeroOp>();
    return negation && negation.getInput() == y;
  };
  return a && b && (negates(a, b) || negates(b, a));
}

void Lister::moveTo(Nest *nest) {
  while (open.size() > nest->depth)
    close();
  if (!nest->parent || (!open.empty() && open.back().nest == nest))
    return;
  if (Open *then = open.size() == nest->depth ? &open.back() : nullptr;
      then && !then->isElse && then->nest->parent == nest->parent &&
      areOpposite(then->nest->condition, nest->condition)) {
    std::swap(exits, then->bypasses);
    then->nest = nest;
    then->isElse = startsElse = true;
    return;
  }
  moveTo(nest->parent);
  if (!nest->condition)
    return open.push_back({nest, lastLoop});
  printer.printCondition(nest->condition);
  unsigned line =
      addLine(Kind::If, nest->condition.getDefiningOp(), bmg::Tags::Condition);
  open.push_back({nest, line, {{line, true}}});
}

void Lister::printCall(bmg::CallOp call) {
  os << bmg::stringifyCallKind(call.getKind());
  if (call.getCallee()) {
    os << ' ';
    printer.print(call.getCallee());
    os << '.';
    if (std::optional<uint32_t> selector = call.getSelector())
      os << selectorText(evm::EntryKind::Function, selector);
    else
      os << "unknown";
    os << '(';
    printer.printList(call.getArgs());
    os << ')';
  }
  if (call.getValue()) {
    os << " with ";
    printer.print(call.getValue());
    os << " wei";
  }
}

void Lister::printEffect(Operation *op) {
  auto print = [&](StringRef before, Value value) {
    os << before;
    printer.print(value);
  };
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](bmg::StoreOp store) {
        printer.printAccess(store.getVarAttr(), store.getKeys());
        print(" = ", store.getValue());
      })
      .Case([&](bmg::ClearOp clear) {
        os << "clear ";
        printer.printAccess(clear.getVarAttr(), clear.getKeys());
        print(" from ", clear.getFrom());
        print(" to ", clear.getTo());
      })
      .Case([&](bmg::PayOp payment) {
        print("pay ", payment.getAmount());
        print(" to ", payment.getTo());
        os << (payment.getStipend() ? "" : " with gas");
      })
      .Case([&](bmg::CallOp call) { printCall(call); })
      .Case([&](bmg::SelfDestructOp end) {
        print("selfdestruct to ", end.getTo());
      })
      .Case([&](bmg::ClobberOp clobber) {
        os << (clobber.getHashed() ? "any map, array or string" : "anything")
           << " may change: " << printable(clobber.getReason());
      })
      .Default([&](Operation *) { printer.printDefinition(op); });
}

void Lister::printAssignments(ValueRange targets, ValueRange values) {
  llvm::interleaveComma(llvm::zip(targets, values), os, [&](auto pair) {
    os << printer.names[std::get<0>(pair)] << " = ";
    printer.print(std::get<1>(pair));
  });
}

void Lister::add(const Statement &statement) {
  moveTo(statement.nest);
  Operation *op = statement.op;
  bmg::Tags tags = bmg::getTags(op);
  auto name = [&](Value value, StringRef stem) -> StringRef {
    return printer.names[value] = (stem + Twine(++numNames[stem[0]])).str();
  };
  auto define = [&](ValueRange values, unsigned line) {
    for (Value value : values)
      definitions[value] = line;
  };

  if (auto require = dyn_cast<bmg::RequireOp>(op)) {
    printer.printCondition(require.getCondition());
    failures.push_back(
        {addLine(Kind::Require, op, bmg::Tags::Condition), true});
  } else if (auto loop = dyn_cast<bmg::LoopOp>(op)) {
    for (Value argument : loop.getBody()->getArguments())
      name(argument, "i");
    printAssignments(loop.getBody()->getArguments(), loop.getInits());
    lastLoop = addLine(Kind::Loop, op, tags);
    define(loop.getBody()->getArguments(), lastLoop);
  } else if (auto yield = dyn_cast<bmg::YieldOp>(op)) {
    ValueRange results = yield->getParentOp()->getResults();
    printer.printCondition(yield.getAgain());
    os << (yield.getNext().empty() ? "" : " with ");
    printAssignments(yield->getBlock()->getArguments(), yield.getNext());
    os << (results.empty() ? "" : "; else ");
    for (Value result : results)
      name(result, "v");
    printAssignments(results, yield.getResults());
    unsigned line = addLine(Kind::Repeat, op, bmg::Tags::Condition);
    lines[line].next = open.back().line;
    exits.back().isFalse = true;
    define(results, line);
  } else {
    bool isEffect = isa<bmg::Predicated>(op);
    if (!op->use_empty()) {
      llvm::interleaveComma(op->getOpResults(), os, [&](OpResult result) {
        os << name(result, isEffect && !result.getResultNumber() ? "ok" : "v");
      });
      os << " = ";
    }
    printEffect(op);
    define(op->getResults(),
           addLine(isEffect ? Kind::Effect : Kind::Let, op, tags));
  }
}

std::vector<Line> Lister::finish() {
  while (!open.empty())
    close();
  if (!lines.empty())
    addLine(Kind::Commit, nullptr, bmg::Tags::None);
  exits = failures;
  if (!exits.empty())
    addLine(Kind::Revert, nullptr, bmg::Tags::Revert);
  return std::move(lines);
}

std::vector<Line> inspect::buildListing(bmg::TransitionOp transition,
                                        const VariableNames &variables) {
  if (transition.getBody()->empty())
    return {};
  Placement placement(transition, variables);
  Lister lister(transition, variables);
  for (const Statement &statement : placement.getStatements())
    lister.add(statement);
  return lister.finish();
}

StringRef inspect::nameOf(Kind kind) {
  static constexpr std::array<StringRef, 9> names = {
      "read",   "let",    "require", "if",    "loop",
      "repeat", "effect", "commit",  "revert"};
  return names[llvm::to_underlying(kind)];
}

std::string Line::str() const {
  if (text.empty())
    return nameOf(kind).str();
  if (llvm::is_contained({Kind::Read, Kind::Effect, Kind::Commit}, kind))
    return text;
  return (nameOf(kind) + (kind == Kind::Repeat ? " if " : " ") + text).str();
}

std::string inspect::getTitle(bmg::TransitionOp transition) {
  if (transition.getSelector() && transition.getSignature())
    return printable(*transition.getSignature());
  return selectorText(transition.getKind(), transition.getSelector()) + "(" +
         printable(transition.getArguments().value_or("")) + ")";
}
