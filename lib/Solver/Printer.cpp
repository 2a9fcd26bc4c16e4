//===- Printer.cpp - writes a term for a reader ---------------------------===//

#include "lib/Solver/Term.h"

using namespace llvm;
using namespace vetsc;
using Kind = Term::Kind;

/// Terms share their parts, so the text of a deep one could be vast.
static std::string print(Term term, unsigned depth) {
  if (term.isConstant())
    return term.isBool() ? toStringRef(term.isTrue()).str()
                         : llvm::toString(term.value(), 10);
  if (depth == 0)
    return "...";
  auto parts = map_to_vector(term.operands(),
                             [&](Term part) { return print(part, depth - 1); });
  auto infix = [&](StringRef separator) {
    return "(" + join(parts, separator) + ")";
  };
  switch (term.kind()) {
  case Kind::Sum: {
    SmallVector<std::string> summands;
    for (size_t i = 1; i < parts.size(); i += 2)
      summands.push_back(parts[i] == "1" ? parts[i + 1]
                                         : parts[i] + " * " + parts[i + 1]);
    if (!term[0].isZero())
      summands.push_back(parts[0]);
    return "(" + join(summands, " + ") + ")";
  }
  case Kind::Product:
    return infix(" * ");
  case Kind::Quotient:
    return infix(" / ");
  case Kind::Remainder:
    return infix(" % ");
  case Kind::Wrap:
    return "wrap(" + parts[0] + ")";
  case Kind::Choice:
    return "(if " + parts[0] + " then " + parts[1] + " else " + parts[2] + ")";
  case Kind::Equal:
    return infix(" == ");
  case Kind::AtMost:
    return infix(" <= ");
  case Kind::Not:
    return "not " + parts[0];
  case Kind::And:
    return infix(" and ");
  case Kind::Or:
    return infix(" or ");
  default:
    return term.symbol()->name +
           (parts.empty() ? "" : "[" + join(parts, ", ") + "]");
  }
}

std::string vetsc::toString(Term term) {
  constexpr unsigned maxDepth = 8;
  return print(term, maxDepth);
}
