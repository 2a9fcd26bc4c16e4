//===- Phases.cpp - how storing a constant opens or shuts a function ------===//

#include "lib/Facts/Phases.h"

#include "lib/Solver/Rewriter.h"

using namespace llvm;
using namespace vetsc;

/// `condition` where the written variable holds `value` at every key.
static Term given(const Facts &facts, const Site &write, Term value,
                  Term condition) {
  return Rewriter([&](const Symbol *symbol, ArrayRef<Term>) {
    return facts.program.originOf(symbol).variable == write.effect->variable
               ? value
               : Term();
  })(condition);
}

/// The other values from which `write` can happen.
static Terms earlierValues(const Facts &facts, const Site &write) {
  Terms values = facts.constantsOf(*write.effect->variable);
  Term happens = write.function->admission & write.effect->condition;
  erase_if(values, [&](Term value) {
    return value == write.effect->value ||
           given(facts, write, value, happens).isFalse();
  });
  return values;
}

/// The part of a function's admission that concerns only unkeyed flags.
static Term phaseOf(const Facts &facts, const Function &function) {
  Terms parts = conjuncts(function.admission);
  erase_if(parts, [&](Term part) {
    return anySubterm(part, [&](Term term) {
      const Variable *variable = facts.variableOf(term);
      return term.symbol() && !(variable && facts.isFlag(*variable));
    });
  });
  return allOf(facts.pool, parts);
}

bool vetsc::blocks(const Facts &facts, const Site &write,
                   const Function &other) {
  return write.effect->value.isConstant() &&
         given(facts, write, write.effect->value, other.admission).isFalse();
}

bool vetsc::unblocks(const Facts &facts, const Site &write,
                     const Function &other) {
  return write.effect->value.isConstant() && !blocks(facts, write, other) &&
         any_of(earlierValues(facts, write), [&](Term value) {
           return given(facts, write, value, other.admission).isFalse();
         });
}

bool vetsc::interrupts(const Facts &facts, const Site &write,
                       const Function &other) {
  Term both = phaseOf(facts, *write.function) & phaseOf(facts, other);
  return any_of(earlierValues(facts, write), [&](Term value) {
    return !given(facts, write, value, both).isFalse() &&
           !given(facts, write, value, other.admission).isFalse();
  });
}

bool vetsc::pauses(const Facts &facts, const Site &write,
                   const Function &other) {
  const Variable &variable = *write.effect->variable;
  Term initial = variable.initial;
  bool reopens = false;
  for (const Site &writer : facts.writersOf(variable))
    if (writer.function->isConstructor)
      initial = writer.effect->value;
    else
      reopens |=
          writer.function->writes.size() == 1 && unblocks(facts, writer, other);
  return reopens && variable.numKeys == 0 && blocks(facts, write, other) &&
         !given(facts, write, initial, other.admission).isFalse();
}
