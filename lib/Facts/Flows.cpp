//===- Flows.cpp - what a value depends on --------------------------------===//

#include "lib/Facts/Flows.h"

#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace vetsc;

bool vetsc::dependsOn(const Facts &facts, Term root, FlowOptions options,
                      function_ref<bool(Term)> isSource) {
  SmallDenseSet<Term, 32> seen;
  SmallVector<Term, 32> pending = {root};
  while (!pending.empty()) {
    Term term = pending.pop_back_val();
    if (!seen.insert(term).second)
      continue;
    if (isSource(term))
      return true;
    const Variable *variable = facts.variableOf(term);
    ArrayRef<Term> operands = term.operands();
    if (!options.throughControl && variable)
      operands = {};
    else if (!options.throughControl && term.kind() == Term::Kind::Choice)
      operands = operands.drop_front();
    append_range(pending, reverse(operands));
    if (variable && options.throughState)
      for (const Site &writer : facts.writersOf(*variable))
        pending.push_back(writer.effect->value);
  }
  return false;
}

Terms vetsc::loadsOf(const Facts &facts, Term term) {
  Terms loads;
  dependsOn(facts, term, {}, [&](Term part) {
    if (facts.variableOf(part))
      loads.push_back(part);
    return false;
  });
  return loads;
}

static bool isPrecompileResult(const Facts &facts, Term term) {
  return facts.is(term, Origin::Kind::Answer) && term[0].isConstant() &&
         term[0].value() <= lastPrecompile;
}

bool vetsc::isAnswer(const Facts &facts, Term term) {
  return facts.is(term, Origin::Kind::Answer) &&
         !isPrecompileResult(facts, term);
}

bool vetsc::isHash(const Facts &facts, Term term) {
  mlir::Value value = facts.program.originOf(term).value;
  auto unknown = value ? value.getDefiningOp<bmg::UnknownOp>() : nullptr;
  return facts.is(term, Origin::Kind::Hash) ||
         isPrecompileResult(facts, term) ||
         (unknown && (unknown.getReason().contains("hash") ||
                      unknown.getReason().contains("keccak")));
}

bool vetsc::isChance(const Facts &facts, Term term) {
  const Origin &origin = facts.program.originOf(term);
  if (origin.kind == Origin::Kind::BlockHash ||
      is_contained({Opcode::PrevRandao, Opcode::Coinbase}, origin.opcode))
    return true;
  auto isClock = [&](Term part) { return facts.isClock(part); };
  if (isHash(facts, term))
    return dependsOn(facts, term, {}, isClock);
  if (term.kind() != Term::Kind::Remainder)
    return false;
  // A remainder of money checks a price, or works out change. One of a number
  // that a loop carries takes it apart, as powers and decimals do.
  return dependsOn(facts, term[0], {},
                   [&](Term part) { return isHash(facts, part); }) ||
         !dependsOn(facts, term[0], {}, [&](Term part) {
           return (part == term[0] && facts.is(part, Origin::Kind::Carried)) ||
                  facts.program.originOf(part).opcode == Opcode::CallValue ||
                  facts.variableOf(part) == facts.program.ether;
         });
}
