//===- RoleText.cpp - writes a role for the IR, and says why it was chosen ===//

#include "lib/Bind/RoleText.h"

#include "lib/Facts/Flows.h"

using namespace llvm;
using namespace vetsc;

namespace {
class RolePrinter {
public:
  explicit RolePrinter(const Binder &binder) : binder(binder) {}

  std::string print(Term term) {
    switch (term.kind()) {
    case Term::Kind::Constant:
    case Term::Kind::Sum:
      return printSum(LinearForm(term));
    case Term::Kind::Apply:
      return printSymbol(term);
    case Term::Kind::Product:
      return printFactor(term[0]) + " * " + printFactor(term[1]);
    case Term::Kind::Quotient:
      return printFactor(term[0]) + " / " + printFactor(term[1]);
    default:
      isComplete = false;
      return "";
    }
  }

  bool isComplete = true;

private:
  std::string printFactor(Term term) {
    return term.symbol() || term.isConstant() ? print(term)
                                              : "(" + print(term) + ")";
  }

  std::string printSum(const LinearForm &form) {
    SmallVector<std::string> added, subtracted;
    auto append = [&](const Integer &factor, const std::string &text) {
      std::string digits = toString(factor.abs(), 10, /*Signed=*/false);
      (factor.isNegative() ? subtracted : added)
          .push_back(text.empty()    ? digits
                     : digits == "1" ? text
                                     : digits + " * " + text);
    };
    for (const auto &[term, factor] : form.summands)
      append(factor, printFactor(term));
    if (!form.constant.isZero())
      append(form.constant, "");
    subtracted.insert(subtracted.begin(),
                      added.empty() ? "0" : join(added, " + "));
    return join(subtracted, " - ");
  }

  std::string printSymbol(Term term) {
    const Facts &facts = binder.facts;
    for (auto [known, name] :
         {std::pair(binder.lot[0], "lot"), std::pair(binder.lot[1], "sublot"),
          std::pair(binder.account, "account"), std::pair(facts.time, "now"),
          std::pair(facts.number, "block"), std::pair(facts.self, "self")})
      if (term == known)
        return name;
    const Variable *variable = facts.variableOf(term);
    if (!variable) {
      isComplete = false;
      return "";
    }
    auto keys =
        map_to_vector(term.operands(), [&](Term key) { return print(key); });
    return "@" + variable->name +
           (keys.empty() ? "" : "[" + join(keys, ", ") + "]");
  }

  const Binder &binder;
};
} // namespace

std::string vetsc::printRole(const Binder &binder, Term place) {
  RolePrinter printer(binder);
  std::string text = printer.print(place);
  return printer.isComplete ? text : "";
}

std::string vetsc::displayName(bmg::TransitionOp transition) {
  if (std::optional<StringRef> signature = transition.getSignature())
    return signature->split('(').first.str();
  if (std::optional<uint32_t> selector = transition.getSelector())
    return formatv("{0:x8}", *selector);
  return evm::stringifyEntryKind(transition.getKind()).str();
}

static StringRef describeValue(const Facts &facts, const Site &writer) {
  auto isFrom = [&](function_ref<bool(Term)> isSource) {
    return dependsOn(facts, writer.effect->value, {}, isSource);
  };
  if (isFrom([&](Term term) {
        return is_contained(writer.function->stake, term);
      }))
    return "from what is paid";
  if (isFrom([&](Term term) { return term == facts.caller; }))
    return "from the caller";
  if (isFrom([&](Term term) { return facts.isClock(term); }))
    return "from the clock";
  if (isFrom([&](Term term) { return facts.is(term, Origin::Kind::Argument); }))
    return "from an argument";
  return writer.effect->value.isConstant() ? "to a constant" : "from the state";
}

std::string vetsc::describeEvidence(const Facts &facts, Term place) {
  SmallVector<std::string> parts;
  for (Term load : loadsOf(facts, place)) {
    const Variable &variable = *facts.variableOf(load);
    if (&variable == facts.program.ether || &variable == facts.program.tokens)
      return "it is what the contract holds";
    for (const Site &writer : facts.writersOf(variable)) {
      std::string part = describeValue(facts, writer).str() + " in " +
                         displayName(writer.function->transition());
      if (writer.effect->value != variable.initial &&
          !is_contained(parts, part))
        parts.push_back(part);
    }
  }
  return parts.empty() ? "it is fixed in the code or at deployment"
                       : "it is set " + join(parts, ", and ");
}
