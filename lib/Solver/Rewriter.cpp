//===- Rewriter.cpp - visits terms, and substitutes in them ---------------===//

#include "lib/Solver/Rewriter.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace vetsc;
using Kind = Term::Kind;

void vetsc::walk(Term root, function_ref<bool(Term)> visit) {
  SmallDenseSet<Term, 32> seen;
  SmallVector<Term, 32> pending = {root};
  while (!pending.empty()) {
    Term term = pending.pop_back_val();
    if (seen.insert(term).second && visit(term))
      append_range(pending, reverse(term.operands()));
  }
}

bool vetsc::anySubterm(Term root, function_ref<bool(Term)> predicate) {
  bool found = false;
  walk(root, [&](Term term) { return !(found = found || predicate(term)); });
  return found;
}

Term Rewriter::operator()(Term term) {
  if (Term known = results.lookup(term))
    return known;
  if (term.isConstant())
    return term;
  SmallVector<Term, 8> operands;
  for (Term operand : term.operands())
    operands.push_back((*this)(operand));
  Term result = term.symbol() && rule ? rule(term.symbol(), operands) : Term();
  if (!result)
    result = operands == term.operands() ? term : rebuild(term, operands);
  return results[term] = result;
}

Term Rewriter::rebuild(Term term, ArrayRef<Term> operands) {
  TermPool &pool = term.pool();
  switch (term.kind()) {
  case Kind::Constant:
    return term;
  case Kind::Apply:
    return pool.apply(term.symbol(), operands);
  case Kind::Sum: {
    LinearForm form(operands[0]);
    for (size_t i = 1; i < operands.size(); i += 2)
      form.add(operands[i + 1], operands[i].value());
    return form.build();
  }
  case Kind::Product:
    return operands[0] * operands[1];
  case Kind::Quotient:
    return operands[0] / operands[1];
  case Kind::Remainder:
    return operands[0] % operands[1];
  case Kind::Wrap:
    return wrap(operands[0], operands[1].value().logBase2());
  case Kind::Choice:
    return choose(operands[0], operands[1], operands[2]);
  case Kind::Equal:
    return equal(operands[0], operands[1]);
  case Kind::AtMost:
    return operands[0] <= operands[1];
  case Kind::Not:
    return negate(operands[0]);
  case Kind::And:
    return allOf(pool, operands);
  case Kind::Or:
    return anyOf(pool, operands);
  }
  llvm_unreachable("a term has one of these kinds");
}
