//===- Checker.cpp - gives each rule of each action its verdict -----------===//

#include "lib/Check/Checker.h"

#include "lib/Bind/RoleText.h"
#include "lib/Check/Prover.h"
#include "lib/Check/RandomRuns.h"
#include "lib/Check/Reentry.h"
#include "lib/Check/Search.h"

using namespace llvm;
using namespace vetsc;
using bmg::Outcome;

namespace {
struct Verdict {
  Performance done;
  /// Null for the question whether the action is ever accepted.
  const Rule *rule;
  Outcome outcome = Outcome::Unknown;
  std::string reason;
  std::optional<Witness> witness;
  /// The effect that a finding points at.
  const Effect *effect = nullptr;
  bool isStrict = false;
  bool isProvable = true;
  bool usedInvariants = false;
};

class ModelChecker {
public:
  ModelChecker(Binding &binding, SolverContext &context,
               const CheckSettings &options)
      : binding(binding), binder(binding.binder), context(context),
        options(options) {}

  void run() {
    for (const Performance &done : binder.performances())
      if (done.binding == &binding)
        addRules(done);
    if (!goals.empty()) {
      Monitor monitor(binding, goals);
      decideGoals(monitor);
      if (options.randomRuns && binder.program.constructor)
        testVerdicts(monitor);
    }
    for (const Verdict &verdict : verdicts)
      record(verdict);
  }

private:
  void addRules(const Performance &done) {
    Items effects = binding.effectsOf(*done.action);
    erase_if(effects,
             [&](const Item &item) { return item.function != done.function; });
    Term accepted = binding.happens(effects, *done.function);
    size_t numGoals = goals.size();
    for (const Rule &rule : binding.model.rules)
      if (rule.action() == done.action->name) {
        Verdict &verdict = verdicts.emplace_back(Verdict{done, &rule});
        verdict.effect = effects.front().effect;
        if (Term breach = settleStatically(verdict))
          addGoal(verdict, accepted & breach);
      }
    if (goals.size() > numGoals)
      addGoal(verdicts.emplace_back(Verdict{done, nullptr}), accepted);
  }

  void addGoal(Verdict &verdict, Term breach) {
    goals.push_back({verdict.done.function, verdict.rule,
                     binding.restrictTo(breach, *verdict.done.function),
                     verdict.isStrict});
    owners.push_back(&verdict);
  }

  /// Gives the verdict that needs no solver, or else returns the breach.
  Term settleStatically(Verdict &verdict) {
    const Rule &rule = *verdict.rule;
    const Function *function = verdict.done.function;
    if (rule.applies &&
        binding.evaluateCondition(*rule.applies, function).isFalse()) {
      verdict.isStrict = options.strict && !rule.strictMessage.empty();
      if (verdict.isStrict)
        return binding.pool.truth(true);
      verdict.outcome = Outcome::NotApplicable;
      return {};
    }
    auto hasReason = [&](const auto &reasons) {
      for (const auto &[reason, condition] : reasons)
        if (!binding.evaluateCondition(*condition, function).isFalse()) {
          verdict.reason = reason;
          return true;
        }
      return false;
    };
    if (hasReason(rule.undecided))
      return {};
    verdict.isProvable = !hasReason(rule.unproved);
    if (!rule.isDependence)
      return binding.evaluateCondition(*rule.breach, function);
    Items offending = binding.evaluate(*rule.breach, function);
    bool isBreached = !truthOf(binding.pool, offending).isFalse();
    if (isBreached || verdict.isProvable)
      verdict.outcome = isBreached ? Outcome::Violated : Outcome::Holds;
    if (isBreached && offending.front().effect)
      verdict.effect = offending.front().effect;
    return {};
  }

  Verdict &verdictOf(const Goal *goal) { return *owners[goal - goals.data()]; }

  void prove(Prover &prover, bool usesInvariants) {
    erase_if(open, [&](const Goal *goal) {
      // Most actions can be accepted, which a search shows at less cost.
      if ((!goal->rule && !usesInvariants) || !verdictOf(goal).isProvable ||
          !prover.excludes(*goal))
        return false;
      verdictOf(goal).outcome = Outcome::Holds;
      verdictOf(goal).usedInvariants = usesInvariants;
      return true;
    });
  }

  void look(Search &search) {
    erase_if(open, [&](const Goal *goal) {
      Verdict &verdict = verdictOf(goal);
      if (!goal->rule && isShownAccepted(verdict.done))
        return true;
      SearchResult result = search.find(*goal);
      if (result.kind == SearchResult::Kind::Unconfirmed)
        verdict.reason = "the solver's counterexample does not replay";
      if (result.kind == SearchResult::Kind::OutOfBudget &&
          verdict.reason.empty())
        verdict.reason =
            "the search ran out of its budget, and there is no proof";
      if (result.kind == SearchResult::Kind::Found) {
        verdict.outcome = Outcome::Violated;
        verdict.witness = std::move(result.witness);
      }
      return result.kind == SearchResult::Kind::Found ||
             result.kind == SearchResult::Kind::OutOfBudget;
    });
  }

  bool isDead(const Performance &done) const {
    return any_of(verdicts, [&](const Verdict &other) {
      return !other.rule && other.outcome == Outcome::Holds &&
             other.done == done;
    });
  }

  bool isShownAccepted(const Performance &done) const {
    return any_of(verdicts, [&](const Verdict &other) {
      return other.witness && other.done == done;
    });
  }

  /// From cheap to dear: one step from any state, a short search, invariants,
  /// and then longer searches.
  void decideGoals(Monitor &monitor) {
    coversCreatedLots = monitor.tracksCreation();
    append_range(open, make_pointer_range(goals));
    Prover prover(monitor, context);
    prove(prover, false);
    Search search(monitor, context, options.depth, etherBits);
    // The monitor has missed a live contract's past, and may take an honest
    // step for a breach. So what can be proved is not searched.
    if (binder.program.live) {
      prover.strengthen(open);
      prove(prover, true);
    }
    search.addRound(open);
    look(search);
    open.clear();
    for (const Goal &goal : goals)
      if (verdictOf(&goal).outcome == Outcome::Unknown &&
          (goal.rule || !isShownAccepted(verdictOf(&goal).done)))
        open.push_back(&goal);
    if (open.empty())
      return;
    if (!binder.program.live) {
      prover.strengthen(open);
      prove(prover, true);
    }
    erase_if(open, [](const Goal *goal) { return !goal->rule; });
    constexpr unsigned stepsPerRound = 5;
    for (unsigned round = 1;
         round * stepsPerRound < options.depth && !open.empty(); ++round) {
      search.addRound(open);
      look(search);
    }
    if (open.empty())
      return;
    // Numbers large enough to overflow make every query harder, so they go
    // last.
    Search wide(monitor, context, options.depth, Word::numBits);
    wide.addRound(open);
    look(wide);
  }

  /// Chance alone seldom sets up a token or meets an exact price, so the solver
  /// finds a way to each action.
  std::vector<Script> findOpenings(Monitor &monitor) {
    std::vector<Script> openings;
    auto keep = [&](const Script &script) -> std::optional<Witness> {
      openings.push_back(script);
      return std::nullopt;
    };
    SmallVector<const Goal *> unreached;
    for (const Goal &goal : goals)
      if (!goal.rule)
        unreached.push_back(&goal);
    Search search(monitor, context, options.depth, etherBits);
    for (unsigned round = 0; round < 2 && !unreached.empty(); ++round) {
      search.addRound(unreached);
      erase_if(unreached, [&](const Goal *goal) {
        return search.find(*goal, keep).kind != SearchResult::Kind::Absent;
      });
    }
    return openings;
  }

  /// A run that breaks a rule overrules whatever else was concluded.
  void testVerdicts(Monitor &monitor) {
    RandomRuns runs =
        runAtRandom(monitor, options.randomRuns, findOpenings(monitor),
                    [&] { return context.isOutOfTime(); });
    for (const Goal &goal : goals) {
      Verdict &verdict = verdictOf(&goal);
      std::string name = goal.rule ? idOf(*goal.rule) : verdict.done.name();
      auto found = runs.witnesses.find(&goal);
      if (found == runs.witnesses.end()) {
        if (!goal.rule)
          remark(verdict.done, "no random run performed " + name);
        continue;
      }
      if (verdict.outcome == Outcome::Holds)
        remark(verdict.done,
               "a random run refutes the proof about " + name +
                   ", which is a fault in vetsc; please report it");
      else if (goal.rule)
        remark(verdict.done, "a random run breaks " + name);
      verdict.outcome = Outcome::Violated;
      if (!verdict.witness)
        verdict.witness = std::move(found->second);
    }
    for (const Function *function : runs.unexplained)
      remark({.function = function},
             "random runs left out calls that the BMG does not explain");
    remark({.function = &binder.facts.functions.front()},
           formatv("{0} transactions in random runs tested the {1} model",
                   runs.numTransactions, binding.model.name));
  }

  SmallVector<std::string> assumptionsOf(const Verdict &verdict) const {
    SmallVector<std::string> assumes;
    const Function &function = *verdict.done.function;
    if (verdict.outcome == Outcome::NotApplicable || verdict.rule->isDependence)
      return assumes;
    append_range(assumes, assumedCallees(binder.program));
    if (const Function *initialiser = binder.trust.initialiser)
      assumes.push_back("the first call is to " +
                        displayName(initialiser->transition()));
    if (binder.program.live && verdict.witness)
      assumes.push_back("what happened before block " +
                        binder.program.live->number.toDecimal() +
                        " counts only as far as storage shows it");
    else if (!binder.program.constructor &&
             (verdict.usedInvariants || verdict.witness))
      assumes.push_back("the constructor, which is not known, set only plain "
                        "variables and administrators' settings");
    if (!function.calls.empty())
      assumes.push_back(
          "other contracts may give any answer, and do not call back");
    if (verdict.outcome != Outcome::Holds)
      return assumes;
    for (const auto &[text, condition] : verdict.rule->assumptions)
      if (!binding.evaluateCondition(*condition, &function).isFalse())
        assumes.push_back(text);
    if (coversCreatedLots)
      assumes.push_back("the " + binding.model.lotNoun +
                        " is created before it is used");
    for (const Verdict &other : verdicts)
      if (std::string text =
              other.rule ? "no earlier step breaks " + idOf(*other.rule) : "";
          verdict.usedInvariants && other.rule && !other.rule->isDependence &&
          !other.isStrict &&
          is_contained({Outcome::Violated, Outcome::Unknown}, other.outcome) &&
          !is_contained(assumes, text))
        assumes.push_back(text);
    return assumes;
  }

  std::string idOf(const Rule &rule) const {
    return binding.model.name + "." + rule.name;
  }

  std::string reasonFor(const Verdict &verdict) const {
    if (context.isOutOfTime())
      return "the time limit was reached";
    if (!verdict.reason.empty())
      return verdict.reason;
    return formatv(
        "no proof, and no witness of up to {0} transactions was found",
        options.depth);
  }

  void remark(const Performance &done, const Twine &message) {
    bmg::TransitionOp transition = done.function->transition();
    auto builder =
        mlir::OpBuilder::atBlockEnd(binder.program.contract.getBody());
    bmg::RemarkOp::create(builder, transition.getLoc(),
                          builder.getStringAttr(message),
                          mlir::FlatSymbolRefAttr::get(transition));
  }

  void record(const Verdict &verdict) {
    if (!verdict.rule) {
      if (verdict.outcome == Outcome::Holds)
        remark(verdict.done, verdict.done.name() +
                                 " can never be accepted, so its rules hold "
                                 "only because the function is dead");
      return;
    }
    const Rule &rule = *verdict.rule;
    Outcome outcome = verdict.outcome;
    if (outcome == Outcome::NotApplicable && !rule.strictMessage.empty())
      remark(verdict.done, rule.strictMessage);
    std::string message = rule.holdsText;
    if (outcome == Outcome::Violated)
      message = verdict.isStrict ? rule.strictMessage : rule.message;
    else if (outcome == Outcome::NotApplicable)
      message = "applies only when " + rule.appliesText;
    else if (isDead(verdict.done))
      message += ", but only because the action is never accepted";
    SmallVector<std::string> roles;
    for (const Role *role : binding.rolesIn(*rule.breach))
      if (!binding.placeOf(*role).empty())
        roles.push_back(binding.model.name + "." + role->name);
    // A rule about history alone still rests on how the model was bound.
    if (roles.empty() && outcome == Outcome::Violated)
      for (auto role : binder.program.contract.getOps<bmg::RoleOp>())
        if (role.getRole().split('.').first == binding.model.name)
          roles.push_back(role.getRole().str());

    bmg::TransitionOp transition = verdict.done.function->transition();
    auto builder =
        mlir::OpBuilder::atBlockEnd(binder.program.contract.getBody());
    auto strings = [&](ArrayRef<std::string> texts) {
      return builder.getStrArrayAttr(SmallVector<StringRef>(texts));
    };
    bmg::VerdictOp::create(
        builder,
        outcome == Outcome::Violated ? verdict.effect->op->getLoc()
                                     : transition.getLoc(),
        transition.getSymName(), idOf(rule), outcome, rule.severity, message,
        outcome == Outcome::Unknown ? builder.getStringAttr(reasonFor(verdict))
                                    : nullptr,
        strings(assumptionsOf(verdict)), strings(roles),
        verdict.witness ? builder.getStringAttr(verdict.witness->toJson())
                        : nullptr);
  }

  Binding &binding;
  Binder &binder;
  SolverContext &context;
  const CheckSettings &options;
  std::deque<Verdict> verdicts;
  std::vector<Goal> goals;
  /// The verdict that each goal decides.
  std::vector<Verdict *> owners;
  SmallVector<const Goal *> open;
  bool coversCreatedLots = false;
};
} // namespace

SmallVector<StringRef> vetsc::assumedCallees(const Program &program) {
  SmallVector<StringRef> assumes;
  for (bmg::MemberOp member : program.members)
    if (!member.getAssumption().empty())
      assumes.push_back(member.getAssumption());
  return assumes;
}

void vetsc::checkContract(Binder &binder, const CheckSettings &options) {
  SolverContext context(SolverContext::Clock::now() +
                        std::chrono::seconds(options.timeout));
  for (const Model &model : binder.spec.models)
    ModelChecker(binder.bindingOf(model), context, options).run();
  checkReentry(binder, context, options);
  if (context.isOutOfTime())
    binder.program.contract.addUnanalysed(
        "checking reached the time limit of " + Twine(options.timeout) + " s");
}
