//===- Solver.cpp - decides terms with Z3 ---------------------------------===//

#include "lib/Solver/Solver.h"

#include "lib/Solver/Rewriter.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <optional>
#include <z3++.h>

using namespace llvm;
using namespace vetsc;
using Kind = Term::Kind;

/// Whether `term` is given to Z3 as a function that it knows nothing about.
static bool isAbstracted(Term term) {
  switch (term.kind()) {
  case Kind::Product:
    return true;
  case Kind::Quotient:
  case Kind::Remainder:
    return !term[1].isConstant();
  case Kind::Wrap:
    // Sums wrap at most once. Z3 is slow on any other large modulus.
    return term[0].range().low < -term[1].value() ||
           term[0].range().high >= term[1].value() + term[1].value();
  default:
    return false;
  }
}

/// What is worth knowing of an abstracted term, besides its range.
static Terms lemmasOf(Term term) {
  TermPool &pool = term.pool();
  Term a = term[0], b = term[1], zero = pool.zero(), one = pool.number(1);
  auto given = [&](Term condition, Term value) {
    return implies(condition, equal(term, value));
  };
  Term isSmall = (zero <= a) & (a < b), isNatural = (zero <= a) & (zero < b);
  switch (term.kind()) {
  case Kind::Product:
    return {given(equal(a, zero) | equal(b, zero), zero),
            given(equal(a, one), b), given(equal(b, one), a),
            equal(term, pool.intern(Kind::Product, {b, a})),
            implies((one <= a) & (one <= b), (a <= term) & (b <= term))};
  case Kind::Quotient:
    return {given(equal(b, zero) | isSmall, zero), given(equal(b, one), a),
            given(isNatural & equal(a, b), one), implies(isNatural, term <= a),
            implies(isNatural & (b <= a), one <= term)};
  case Kind::Remainder:
    return {given(equal(b, zero) | equal(a, b), zero), given(isSmall, a),
            implies(isNatural, term < b)};
  default:
    return {given(isSmall, a), implies(isNatural, term <= a)};
  }
}

//===----------------------------------------------------------------------===//
// Translation
//===----------------------------------------------------------------------===//

struct SolverContext::Backend {
  z3::expr translate(Term term) {
    if (auto known = translated.find(term); known != translated.end())
      return known->second;
    z3::expr_vector operands(z3);
    for (Term operand : term.operands())
      operands.push_back(translate(operand));
    return translated.try_emplace(term, build(term, operands)).first->second;
  }

  z3::expr number(const Integer &value) {
    if (value.isRepresentableByInt64())
      return z3.int_val(value.getSExtValue());
    return z3.int_val(toString(value, 10).c_str());
  }

  z3::expr apply(const std::string &name, Term term,
                 const z3::expr_vector &operands) {
    z3::sort_vector domain(z3);
    for (const z3::expr &operand : operands)
      domain.push_back(operand.get_sort());
    return z3.function(name.c_str(), domain,
                       term.isBool() ? z3.bool_sort()
                                     : z3.int_sort())(operands);
  }

  z3::expr sum(Term term, const z3::expr_vector &operands) {
    z3::expr_vector parts(z3);
    parts.push_back(operands[0]);
    for (unsigned i = 1; i < operands.size(); i += 2)
      parts.push_back(term[i].value().isOne() ? operands[i + 1]
                                              : operands[i] * operands[i + 1]);
    return z3::sum(parts);
  }

  z3::expr wrapOnce(Term term, const z3::expr &exact, const z3::expr &modulus) {
    z3::expr result = exact;
    if (term[0].range().high >= term[1].value())
      result = z3::ite(exact < modulus, result, exact - modulus);
    if (term[0].range().low.isNegative())
      result = z3::ite(exact >= 0, result, exact + modulus);
    return result;
  }

  z3::expr build(Term term, const z3::expr_vector &operands) {
    if (isAbstracted(term))
      return apply("nonlinear" + utostr(static_cast<unsigned>(term.kind())),
                   term, operands);
    switch (term.kind()) {
    case Kind::Constant:
      return term.isBool() ? z3.bool_val(term.isTrue()) : number(term.value());
    case Kind::Apply:
      return apply(term.symbol()->name + "!" + utostr(term.symbol()->id), term,
                   operands);
    case Kind::Sum:
      return sum(term, operands);
    case Kind::Quotient:
      return operands[0] / operands[1];
    case Kind::Remainder:
      return z3::mod(operands[0], operands[1]);
    case Kind::Wrap:
      return wrapOnce(term, operands[0], operands[1]);
    case Kind::Choice:
      return z3::ite(operands[0], operands[1], operands[2]);
    case Kind::Equal:
      return operands[0] == operands[1];
    case Kind::AtMost:
      return operands[0] <= operands[1];
    case Kind::Not:
      return !operands[0];
    case Kind::And:
      return z3::mk_and(operands);
    case Kind::Or:
      return z3::mk_or(operands);
    case Kind::Product:
      break;
    }
    llvm_unreachable("products are abstracted");
  }

  z3::context z3;
  DenseMap<Term, z3::expr> translated;
};

SolverContext::SolverContext(Clock::time_point deadline) : deadline(deadline) {}
SolverContext::~SolverContext() = default;

bool SolverContext::isSpent() const {
  constexpr uint64_t contractBudget = 12'000'000;
  return stepsTaken > contractBudget || isOutOfTime();
}

SolverContext::Backend &SolverContext::backend() {
  if (!started)
    started = std::make_unique<Backend>();
  return *started;
}

//===----------------------------------------------------------------------===//
// Solving
//===----------------------------------------------------------------------===//

struct Solver::Session {
  Session(SolverContext &context, unsigned budget)
      : context(context), backend(context.backend()),
        solver(backend.z3, z3::solver::simple()) {
    z3::params settings(backend.z3);
    settings.set("rlimit", budget);
    settings.set("arith.solver", 2U);
    settings.set("ctrl_c", false);
    solver.set(settings);
  }

  /// Translates `root`, and tells Z3 the ranges and lemmas that it relies on.
  z3::expr introduce(Term root) {
    Terms lemmas;
    walk(root, [&](Term term) {
      if (!introduced.insert(term).second)
        return false;
      if (isAbstracted(term)) {
        abstracted.push_back(term);
        append_range(lemmas, lemmasOf(term));
      }
      if (!term.isBool() && (term.symbol() || isAbstracted(term)))
        bound(term);
      return true;
    });
    for (Term lemma : lemmas)
      solver.add(introduce(lemma));
    return backend.translate(root);
  }

  void bound(Term term) {
    const Range &range = term.range();
    if (range.low > -Range::unbounded())
      solver.add(backend.translate(term) >= backend.number(range.low));
    if (range.high < Range::unbounded())
      solver.add(backend.translate(term) <= backend.number(range.high));
  }

  /// A literal that implies `condition`, as Z3's assumptions must be literals.
  z3::expr literalFor(Term condition) {
    auto [entry, isNew] = literals.try_emplace(condition);
    if (isNew) {
      entry->second = condition.pool().freshBool("assumed");
      solver.add(
          z3::implies(backend.translate(entry->second), introduce(condition)));
    }
    return backend.translate(entry->second);
  }

  SolverContext &context;
  SolverContext::Backend &backend;
  z3::solver solver;
  std::optional<z3::model> model;
  DenseSet<Term> introduced;
  DenseMap<Term, Term> literals;
  std::vector<Term> abstracted;
};

Solver::Solver(SolverContext &context, unsigned budget)
    : session(std::make_unique<Session>(context, budget)) {}
Solver::~Solver() = default;

void Solver::assume(Term fact) {
  for (Term part : conjuncts(fact))
    session->solver.add(session->introduce(part));
}

Satisfiable Solver::check(ArrayRef<Term> conditions) {
  if (any_of(conditions, [](Term condition) { return condition.isFalse(); }))
    return Satisfiable::No;
  if (session->context.isOutOfTime())
    return Satisfiable::Unknown;
  z3::expr_vector assumptions(session->backend.z3);
  for (Term condition : conditions)
    if (!condition.isTrue())
      assumptions.push_back(session->literalFor(condition));
  z3::check_result result = session->solver.check(assumptions);
  // Z3 counts the steps of all solvers of a context together.
  z3::stats counters = session->solver.statistics();
  for (unsigned i = 0; i < counters.size(); ++i)
    if (counters.key(i) == "rlimit count")
      session->context.stepsTaken =
          counters.is_uint(i) ? counters.uint_value(i) : UINT64_MAX;
  if (result != z3::sat)
    return result == z3::unsat ? Satisfiable::No : Satisfiable::Unknown;
  session->model = session->solver.get_model();
  return Satisfiable::Yes;
}

Satisfiable Solver::checkExactly(ArrayRef<Term> conditions) {
  constexpr unsigned maxCorrections = 8;
  Satisfiable answer = check(conditions);
  for (unsigned i = 0; i < maxCorrections && answer == Satisfiable::Yes; ++i) {
    // With one operand fixed at its value in the model, a term is linear.
    Terms pinned(conditions), lemmas;
    bool isExact = true;
    for (Term term : session->abstracted) {
      Term a = valueOf(term[0]), b = valueOf(term[1]);
      Term pin, linear;
      if (term.kind() == Kind::Wrap) {
        linear = term[0] - a / b * b;
        pin = (b.pool().zero() <= linear) & (linear < b);
      } else {
        bool pinsFirst = term.kind() == Kind::Product && (a < b).isTrue();
        pin = pinsFirst ? equal(term[0], a) : equal(term[1], b);
        linear = term.kind() == Kind::Quotient    ? term[0] / b
                 : term.kind() == Kind::Remainder ? term[0] % b
                 : pinsFirst                      ? a * term[1]
                                                  : term[0] * b;
      }
      if (valueOf(linear) == valueOf(term))
        continue;
      isExact = false;
      pinned.push_back(pin);
      lemmas.push_back(implies(pin, equal(term, linear)));
    }
    if (isExact)
      return answer;
    for (Term lemma : lemmas)
      assume(lemma);
    answer = check(pinned);
    if (answer != Satisfiable::Yes)
      answer = check(conditions);
  }
  return answer == Satisfiable::No ? answer : Satisfiable::Unknown;
}

Satisfiable Solver::checkPreferring(ArrayRef<Term> conditions, Terms wishes) {
  erase_if(wishes, std::mem_fn(&Term::isConstant));
  while (true) {
    Terms all(conditions);
    append_range(all, wishes);
    Satisfiable answer = checkExactly(all);
    if (answer != Satisfiable::No)
      return answer;
    DenseSet<unsigned> core;
    for (const z3::expr &literal : session->solver.unsat_core())
      core.insert(literal.id());
    auto culprit = find_if(reverse(wishes), [&](Term wish) {
      return core.contains(session->literalFor(wish).id());
    });
    if (culprit == wishes.rend())
      return answer;
    erase(wishes, Term(*culprit));
  }
}

Term Solver::valueOf(Term term) {
  if (term.isConstant())
    return term;
  TermPool &pool = term.pool();
  z3::expr value = session->model->eval(session->backend.translate(term), true);
  if (term.isBool())
    return pool.truth(value.is_true());
  if (int64_t small = 0; value.is_numeral_i64(small))
    return pool.number(small);
  return pool.number(Integer(
      APInt(pool.zero().value().getBitWidth(), value.get_decimal_string(0), 10),
      false));
}
