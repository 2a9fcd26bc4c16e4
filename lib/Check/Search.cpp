//===- Search.cpp - looks for transactions that reach a goal --------------===//

#include "lib/Check/Search.h"

#include "lib/Check/Rehearsal.h"
#include "lib/Witness/Replayer.h"

using namespace llvm;
using namespace vetsc;

static constexpr unsigned searchBudget = 2'000'000;

Search::Search(Monitor &monitor, SolverContext &context, unsigned depth,
               unsigned numberBits)
    : monitor(monitor), binder(monitor.binder), pool(binder.program.pool),
      context(context), solver(context, searchBudget), depth(depth),
      numberBits(numberBits), clock(firstClock(binder.program)) {
  deploy();
}

Slot Search::makeSlot(const Function &function, bool isOptional) {
  auto inputs = std::make_shared<SearchInputs>(
      binder, function, clock, function.isConstructor ? etherBits : numberBits);
  Slot slot = {&function, inputs,
               isOptional ? pool.freshBool("runs") : pool.truth(true),
               execute(binder.program, function.transition(), state, inputs,
                       Purpose::Witness)};
  if (function.isConstructor)
    slot.seen.after = monitor.resume(slot.step, monitor.anySubjects());
  else if (!slot.step.succeeds.isFalse())
    slot.seen =
        monitor.observe(function, slot.step, history, monitor.anySubjects());
  slot.works = slot.step.succeeds & inputs->isStageable(slot.step);
  return slot;
}

/// What was not read from a chain is taken to be as it starts.
Term Search::readLive(const Variable &variable, ArrayRef<Term> keys) const {
  const Program &program = binder.program;
  Term value = variable.initial;
  if (!program.live)
    return value;
  if (&variable == program.ether || &variable == program.received)
    return pool.word(program.live->ether);
  for (const bmg::LiveState::Cell &cell : program.live->cells)
    if (cell.var == variable.op) {
      Terms own = map_to_vector<2>(
          cell.keys, [&](const Word &key) { return pool.word(key); });
      value = choose(equalKeys(pool, own, keys),
                     pool.word(program.live->valueOf(cell)), value);
    }
  return value;
}

void Search::deploy() {
  const Program &program = binder.program;
  const Function &constructor = binder.facts.functions.front();
  SearchInputs any(binder, constructor, clock);
  for (const Variable &variable : program.variables)
    if (!program.constructor && !program.live && variable.numKeys == 0 &&
        variable.is(bmg::Place::Storage) && variable.is(bmg::VarKind::Value) &&
        binder.trust.isSetting(variable))
      assumed.emplace_back(
          &variable,
          binder.facts.isAddress(variable)
              ? any.member(Cast::Deployer, Cast::LastOther)
              : pool.fresh(
                    "assumed",
                    {toInteger(variable.bits > CHAR_BIT),
                     Range::ofBits(std::min(variable.bits, etherBits)).high}));
  // Anybody can give the contract tokens.
  state = State(
      program, [this, gift = pool.declare("gift", Range::ofBits(etherBits))](
                   const Variable &variable, ArrayRef<Term> keys) {
        for (auto [own, value] : assumed)
          if (own == &variable)
            return value;
        return &variable == binder.program.tokens ? pool.apply(gift, keys)
                                                  : readLive(variable, keys);
      });
  const Slot &slot = slots.emplace_back(makeSlot(constructor, false));
  solver.assume(slot.works & allOf(pool, slot.inputs->constraints));
  state = slot.step.after;
  history = slot.seen.after;
}

bool Search::append(const Function &function) {
  Slot slot = makeSlot(function, true);
  if (slot.works.isFalse())
    return false;
  solver.assume(allOf(pool, slot.inputs->constraints) &
                implies(slot.runs, slot.works & slot.seen.isOrdinary));
  state = slot.step.after.onlyIf(slot.runs, state);
  for (auto [value, next] : zip_equal(history, slot.seen.after))
    value = choose(slot.runs, next, value);
  clock = slot.inputs->clock;
  slots.push_back(std::move(slot));
  return true;
}

/// The functions that write what a goal reads, or what such a function reads.
SmallVector<const Function *>
Search::relevantTo(ArrayRef<const Goal *> goals) const {
  const Facts &facts = binder.facts;
  DenseSet<const Variable *> read;
  auto addReads = [&](const Function &function) {
    for (const Effect *load : function.reads)
      read.insert(load->variable);
    if (!function.payments.empty())
      read.insert(facts.program.ether);
  };
  Terms watched;
  for (const Goal *goal : goals) {
    addReads(*goal->function);
    watched.push_back(goal->breach);
  }
  for (Term breach : watched)
    walk(breach, [&](Term term) {
      read.insert(facts.variableOf(term));
      return true;
    });
  auto setsGhost = [&](const Function &function) {
    return any_of(
        zip_equal(monitor.ghosts, monitor.updatesBy(function)), [&](auto pair) {
          auto [ghost, update] = pair;
          return ghost.isBool() &&
                 !substitute(update, ghost, pool.truth(false)).isFalse() &&
                 !contains(update, binder.account) &&
                 any_of(watched,
                        [&](Term breach) { return contains(breach, ghost); });
        });
  };
  auto matters = [&](const Function &function) {
    return setsGhost(function) ||
           any_of(function.writes,
                  [&](const Effect *write) {
                    return read.contains(write->variable);
                  }) ||
           (!function.stake.empty() && read.contains(facts.program.ether)) ||
           any_of(binder.performances(), [&](const Performance &done) {
             return done.function == &function &&
                    done.binding == &monitor.binding;
           });
  };
  SetVector<const Function *> relevant;
  for (size_t numKnown = SIZE_MAX; numKnown != relevant.size();) {
    numKnown = relevant.size();
    for (const Function &function : drop_begin(facts.functions))
      if (matters(function) && relevant.insert(&function))
        addReads(function);
  }
  SmallVector<const Function *> ordered;
  for (const Function &function : facts.functions)
    if (relevant.contains(&function))
      ordered.push_back(&function);
  return ordered;
}

void Search::addRound(ArrayRef<const Goal *> goals) {
  if (context.isSpent())
    return;
  finals.clear();
  ++numRounds;
  // Setting up comes first, then the actions in the order of their model.
  auto rankOf = [&](const Function *function) -> ptrdiff_t {
    for (const Performance &done : binder.performances())
      if (done.function == function)
        return 1 + (done.action - done.binding->model.actions.data());
    return 0;
  };
  SmallVector<const Function *> pending = relevantTo(goals);
  erase_if(pending, [&](const Function *function) {
    return isStandard(binder.facts, *function) &&
           (numRounds == 1 || !function->calls.empty());
  });
  std::multimap<ptrdiff_t, const Function *> ranked;
  for (const Function *function : pending)
    ranked.emplace(rankOf(function), function);
  // A function that cannot succeed yet waits for those that may enable it.
  for (auto next = ranked.begin(); next != ranked.end();)
    if (append(*next->second)) {
      ranked.erase(next);
      next = ranked.begin();
    } else {
      ++next;
    }
}

std::optional<Witness> Search::confirmModel(Confirmer confirms,
                                            const Slot &last) {
  chosen.clear();
  for (const Slot &slot : slots)
    if (solver.valueOf(slot.runs).isTrue())
      chosen.push_back(&slot);
  chosen.push_back(&last);
  auto attempt = [&](ArrayRef<const Slot *> steps) {
    return confirms(writeScript(binder, solver, steps, assumed));
  };
  std::optional<Witness> witness = attempt(chosen);
  for (size_t i = chosen.size() - 2; witness && i > 0; --i) {
    SmallVector<const Slot *> fewer = chosen;
    fewer.erase(fewer.begin() + i);
    if (std::optional<Witness> shorter = attempt(fewer)) {
      witness = std::move(shorter);
      chosen = fewer;
    }
  }
  return witness;
}

SearchResult Search::find(const Goal &goal) {
  if (context.isSpent())
    return {SearchResult::Kind::OutOfBudget};
  if (!goal.rule)
    return find(goal, nullptr);
  return find(goal, [&](const Script &script) {
    return confirm(monitor, goal, script);
  });
}

SearchResult Search::find(const Goal &goal, Confirmer confirms) {
  auto entry = finals.find(goal.function);
  if (entry == finals.end())
    entry =
        finals.emplace(goal.function, makeSlot(*goal.function, false)).first;
  const Slot &last = entry->second;
  if (last.works.isFalse())
    return {SearchResult::Kind::Absent};
  Terms conditions = {last.works, allOf(pool, last.inputs->constraints),
                      last.seen.breaches.at(&goal)};
  Satisfiable answer = solver.checkExactly(conditions);
  if (answer != Satisfiable::Yes)
    return {answer == Satisfiable::No ? SearchResult::Kind::Absent
                                      : SearchResult::Kind::OutOfBudget};
  if (!confirms)
    return {SearchResult::Kind::Found};

  std::optional<Witness> witness = confirmModel(confirms, last);
  if (witness && chosen.size() - 1 > depth)
    return {SearchResult::Kind::Absent};
  // The steps that were needed may do with more natural inputs. If they did not
  // replay, other inputs or other steps may.
  Terms wishes, same;
  for (const Slot &slot : slots) {
    bool runs = is_contained(chosen, &slot);
    same.push_back(runs ? slot.runs : negate(slot.runs));
    if (runs || !witness)
      append_range(wishes, slot.inputs->preferences);
  }
  append_range(wishes, last.inputs->preferences);
  if (!witness || !solver.valueOf(allOf(pool, wishes)).isTrue()) {
    conditions.push_back(witness ? allOf(pool, same)
                                 : negate(allOf(pool, same)));
    if (solver.checkPreferring(conditions, wishes) == Satisfiable::Yes)
      if (std::optional<Witness> better = confirmModel(confirms, last);
          better && chosen.size() - 1 <= depth)
        witness = std::move(better);
  }
  return {witness ? SearchResult::Kind::Found : SearchResult::Kind::Unconfirmed,
          std::move(witness)};
}
