//===- Notation.cpp - A BMG's values as a Solidity programmer writes them -===//

#include "lib/Inspect/Notation.h"

#include "lib/EVM/Bytes.h"
#include "lib/EVM/Keccak.h"
#include "lib/Report/Escape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::inspect;

bool inspect::isRead(Operation *op) {
  return isa<bmg::LoadOp, evm::EnvOp, evm::ArgOp, bmg::BalanceOp,
             bmg::BalanceOfOp, bmg::CodeSizeOp, bmg::BlockHashOp>(op);
}

/// A name is a root, then a number for each step, or else the name of a field.
VariableNames::VariableNames(evm::ContractOp contract) {
  for (auto var : contract.getOps<bmg::VarOp>()) {
    std::string name = printable(var.getDisplayName());
    auto [root, rest] = StringRef(name).split('.');
    roots.insert(root);
    Entry &entry = entries[FlatSymbolRefAttr::get(var)] = {var, {root.str()}};
    for (unsigned i = 0; i < var.getNumKeys(); ++i) {
      std::string &part = entry.parts.emplace_back();
      if (rest.empty() || !llvm::isDigit(rest.front()))
        continue;
      auto [position, after] = rest.split('.');
      rest = after;
      if (position != "0" || var.getStep(i).getStride() > 1)
        part = (".field" + position).str();
    }
    if (!rest.empty())
      entry.parts.back() += ("." + rest).str();
  }
}

void VariableNames::print(raw_ostream &os, Attribute var, unsigned numKeys,
                          function_ref<void(unsigned)> printKey) const {
  ArrayRef<std::string> parts = entries.find(var)->second.parts;
  os << parts.front();
  for (auto [i, part] : llvm::enumerate(parts.drop_front())) {
    os << '[';
    if (i < numKeys)
      printKey(i);
    else
      os << '*';
    os << ']' << part;
  }
}

std::string VariableNames::getPattern(bmg::VarOp var) const {
  std::string pattern;
  llvm::raw_string_ostream os(pattern);
  print(os, FlatSymbolRefAttr::get(var), 0, {});
  return pattern;
}

ExpressionPrinter::ExpressionPrinter(raw_ostream &os,
                                     bmg::TransitionOp transition,
                                     const VariableNames &variables)
    : os(os), variables(variables) {
  auto inputs = transition->getAttrOfType<ArrayAttr>("inputs");
  for (Attribute input : inputs ? inputs.getValue() : ArrayRef<Attribute>()) {
    StringRef name =
        isa<StringAttr>(input) ? cast<StringAttr>(input).getValue() : "";
    // Such a name could be taken for a variable's, or for one that we give.
    bool isTaken =
        variables.isRoot(name) || llvm::is_contained(parameters, name) ||
        llvm::is_contained({"i", "v", "ok", "arg"}, name.rtrim("0123456789"));
    bool isPlain =
        llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; });
    parameters.push_back(isPlain && !isTaken ? name : "");
  }
}

void ExpressionPrinter::bracket(bool needed, function_ref<void()> printInside) {
  if (needed)
    os << '(';
  printInside();
  if (needed)
    os << ')';
}

void ExpressionPrinter::printWord(const Word &word) {
  constexpr unsigned maxDecimalBits = 96;
  static const Word emptyString = keccak(StringRef());
  if (word.fitsIn64())
    os << word.low64();
  else if (word == emptyString)
    os << R"("")";
  else if (word.isMask())
    os << "type(uint" << word.activeBits() << ").max";
  else if ((-word).fitsIn64())
    os << '-' << (-word).low64();
  else
    os << (word.activeBits() <= maxDecimalBits ? word.toDecimal()
                                               : word.toHex());
}

void ExpressionPrinter::printList(ValueRange values) {
  llvm::interleaveComma(values, os, [&](Value value) { print(value); });
}

void ExpressionPrinter::printCall(StringRef name, ValueRange arguments) {
  os << name;
  bracket(true, [&] { printList(arguments); });
}

void ExpressionPrinter::printAccess(Attribute var, ValueRange keys) {
  size_t numBefore = mentioned.size();
  variables.print(os, var, keys.size(), [&](unsigned i) { print(keys[i]); });
  mentioned.truncate(numBefore);
}

void ExpressionPrinter::printArgument(evm::ArgOp arg) {
  size_t head = arg.getPath().front();
  if (head < parameters.size() && !parameters[head].empty())
    os << parameters[head];
  else
    os << "arg" << head;
  auto index = arg.getIndices().begin();
  for (int32_t step : arg.getPath().drop_front()) {
    if (step != evm::ArgOp::kIndex) {
      os << ".word" << step;
      continue;
    }
    os << '[';
    print(*index++);
    os << ']';
  }
  if (arg.getPart() == evm::ArgPart::Length)
    os << ".length";
}

/// A string is known by its hash, so the hash of a text is shown as that text.
void ExpressionPrinter::printHash(evm::HashOp hash) {
  Bytes bytes;
  for (auto [part, size] : llvm::zip(hash.getParts(), hash.getSizes())) {
    const Word *word = evm::getConstant(part);
    if (!word || size == evm::HashOp::kDynamic)
      return printCall("keccak256", hash.getParts());
    appendWord(bytes, *word, size);
  }
  if (!llvm::all_of(bytes, llvm::isPrint))
    return printCall("keccak256", hash.getParts());
  os << '"';
  os.write_escaped(llvm::toStringRef(bytes)) << '"';
}

void ExpressionPrinter::printInfix(Value lhs, StringRef symbol, Value rhs,
                                   Precedence own, Precedence around) {
  bracket(own < around, [&] {
    auto tighter = Precedence(llvm::to_underlying(own) + 1);
    // Few remember how bit operators rank, so their operands are bracketed.
    bool isBitwise = own == Precedence::Lowest;
    print(lhs, isBitwise                       ? Precedence::Atom
               : own == Precedence::Comparison ? tighter
                                               : own);
    os << ' ' << symbol << ' ';
    print(rhs, isBitwise ? Precedence::Atom : tighter);
  });
}

void ExpressionPrinter::printJunction(Operation *op, bool expected,
                                      Precedence around) {
  bool isAnd = isa<bmg::AllOp>(op) == expected;
  bracket((isAnd ? Precedence::And : Precedence::Or) < around, [&] {
    llvm::interleave(
        op->getOperands(), os,
        [&](Value part) { printTest(part, expected, Precedence::Comparison); },
        isAnd ? " && " : " || ");
  });
}

static bool isBoolean(Value value) {
  Operation *op = value.getDefiningOp();
  if (auto call = dyn_cast_if_present<bmg::CallOp>(op))
    return value == call.getOk() && call.getCallee();
  if (auto loop = dyn_cast_if_present<bmg::LoopOp>(op))
    return isBoolean(
        loop.getYield().getResults()[cast<OpResult>(value).getResultNumber()]);
  return isa_and_present<evm::IsZeroOp, evm::LtOp, evm::SLtOp, evm::EqOp,
                         bmg::AllOp, bmg::AnyOp, bmg::OverflowsOp, bmg::PayOp>(
      op);
}

void ExpressionPrinter::printTest(Value value, bool expected,
                                  Precedence around) {
  Operation *op = names.contains(value) ? nullptr : value.getDefiningOp();
  if (isa_and_present<evm::IsZeroOp>(op))
    return printTest(op->getOperand(0), !expected, around);
  if (isa_and_present<bmg::AllOp, bmg::AnyOp>(op))
    return printJunction(op, expected, around);
  if (isa_and_present<evm::LtOp, evm::EqOp>(op))
    return printInfix(op->getOperand(0),
                      isa<evm::LtOp>(op) ? (expected ? "<" : ">=")
                                         : (expected ? "==" : "!="),
                      op->getOperand(1), Precedence::Comparison, around);
  if (const Word *word = evm::getConstant(value)) {
    os << (word->isZero() == expected ? "false" : "true");
  } else if (isBoolean(value)) {
    os << (expected ? "" : "!");
    print(value, Precedence::Atom);
  } else {
    bracket(Precedence::Comparison < around, [&] {
      print(value, Precedence::Sum);
      os << (expected ? " != 0" : " == 0");
    });
  }
}

void ExpressionPrinter::printArithmetic(evm::ArithmeticOp op,
                                        Precedence around) {
  using enum Opcode;
  Value first = op->getOperand(0), last = op->getOperands().back();
  const Word *word = evm::getConstant(last);
  auto infix = [&](StringRef symbol, Precedence own = Precedence::Lowest) {
    printInfix(first, symbol, last, own, around);
  };
  switch (op.getOpcode()) {
  case IsZero:
    return printTest(first, /*expected=*/false, around);
  case Lt:
    return infix("<", Precedence::Comparison);
  case Eq:
    return infix("==", Precedence::Comparison);
  case Add:
    if (!word || !word->isNegative())
      return infix("+", Precedence::Sum);
    return bracket(Precedence::Sum < around, [&] {
      print(first, Precedence::Sum);
      os << " - ";
      printWord(-*word);
    });
  case Sub:
    return infix("-", Precedence::Sum);
  case Mul:
    return infix("*", Precedence::Product);
  case Div:
    return infix("/", Precedence::Product);
  case Mod:
    return infix("%", Precedence::Product);
  case Exp:
    return infix("**");
  case And:
    if (!word || !word->isMask() || word->activeBits() % 8)
      return infix("&");
    os << "uint" << word->activeBits();
    return printCall("", first);
  case Or:
    return infix("|");
  case Xor:
    return infix("^");
  case Shl:
  case Shr:
    return printInfix(last, op.getOpcode() == Shl ? "<<" : ">>", first,
                      Precedence::Lowest, around);
  default:
    return printCall(op->getName().stripDialect(), op->getOperands());
  }
}

static void printEnvironment(raw_ostream &os, Opcode opcode) {
  switch (opcode) {
  case Opcode::Address:
    os << "this";
    break;
  case Opcode::Caller:
    os << "msg.sender";
    break;
  case Opcode::CallValue:
    os << "msg.value";
    break;
  case Opcode::CallDataSize:
    os << "msg.data.length";
    break;
  default:
    os << (opcode == Opcode::Origin || opcode == Opcode::GasPrice ? "tx."
                                                                  : "block.")
       << traits(opcode).name;
  }
}

void ExpressionPrinter::printOp(Operation *op, Precedence around) {
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](evm::ConstantOp constant) { printWord(constant.getValue()); })
      .Case([&](bmg::LoadOp load) {
        printAccess(load.getVarAttr(), load.getKeys());
      })
      .Case([&](evm::EnvOp env) { printEnvironment(os, env.getOpcode()); })
      .Case([&](evm::ArgOp arg) { printArgument(arg); })
      .Case([&](evm::ArithmeticOp pure) { printArithmetic(pure, around); })
      .Case([&](evm::HashOp hash) { printHash(hash); })
      .Case([&](bmg::OverflowsOp check) {
        bool isSum = check.getOpcode() == Opcode::Add;
        os << "overflows(";
        printInfix(check.getLhs(), isSum ? "+" : "*", check.getRhs(),
                   isSum ? Precedence::Sum : Precedence::Product,
                   Precedence::Lowest);
        os << ')';
      })
      .Case([&](bmg::BalanceOp) { os << "this.balance"; })
      .Case<bmg::AllOp, bmg::AnyOp>(
          [&](auto) { printJunction(op, /*expected=*/true, around); })
      .Case([&](bmg::SelectOp select) {
        bracket(around > Precedence::Lowest, [&] {
          printTest(select.getCondition(), /*expected=*/true, Precedence::Or);
          os << " ? ";
          print(select.getTrueValue(), Precedence::Or);
          os << " : ";
          print(select.getFalseValue());
        });
      })
      .Case([&](bmg::UnknownOp unknown) {
        os << "unknown<" << printable(unknown.getReason()) << '>';
        if (!unknown.getInputs().empty())
          printCall("", unknown.getInputs());
      })
      .Default([&](Operation *) {
        printCall(op->getName().stripDialect(), op->getOperands());
      });
}

void ExpressionPrinter::print(Value value, Precedence around) {
  auto name = names.find(value);
  if (name != names.end() || isRead(value.getDefiningOp()))
    mentioned.push_back(value);
  if (name != names.end())
    os << name->second;
  else
    printOp(value.getDefiningOp(), around);
}
