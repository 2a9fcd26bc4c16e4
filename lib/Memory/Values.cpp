//===- Values.cpp - What is known of each value ---------------------------===//

#include "lib/Memory/Values.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

/// Bounds that keep sums short, and their arithmetic far from overflow.
constexpr unsigned maxTerms = 32;
constexpr unsigned numberBits = 30;

static std::optional<int64_t> getSmallNumber(const Word &word) {
  if (word.activeBits() <= numberBits || (-word).activeBits() <= numberBits)
    return int64_t(word.low64());
  return std::nullopt;
}

static bool isTame(const Linear &sum) {
  return sum.terms.size() <= maxTerms &&
         llvm::isUIntN(numberBits, std::abs(sum.offset)) &&
         llvm::all_of(sum.terms, [](const Term &term) {
           return llvm::isUIntN(numberBits, term.factor);
         });
}

Value Values::constant(int64_t number) {
  return builder.constant(number < 0 ? -Word(-number) : Word(number));
}

Fact Values::factOf(Value value) {
  if (auto known = facts.find(value); known != facts.end())
    return known->second;
  Fact fact = evaluate(value);
  define(value, fact);
  return fact;
}

void Values::define(Value value, const Fact &fact) {
  facts[value] = fact;
  if (fact.canonical != value)
    replaced.push_back(value);
}

Atom &Values::defineAtom(Value value, const Linear &base, int64_t scale,
                         const Allocation *origin) {
  Atom &atom = makeAtom(value);
  atom.base = base;
  atom.scale = scale;
  define(value, {add(base, atom.form(), scale), value, origin});
  return atom;
}

Atom &Values::findAtom(Value value, const Recipe &recipe) {
  Operation *op = value.getDefiningOp();
  if (!op)
    op = &value.getParentBlock()->front();
  Atom *&atom = atomsByRecipe[llvm::hash_combine(
      recipe.opcode, hash_value(recipe.first), hash_value(recipe.second),
      recipe.context)];
  if (!atom || atom->recipe != recipe ||
      !(atom->value == value || isAvailable(atom->value, op))) {
    atom = &makeAtom(value);
    atom->recipe = recipe;
  }
  return *atom;
}

const Atom &Values::defineByRecipe(Value value, const Recipe &recipe) {
  const Atom &atom = findAtom(value, recipe);
  // Storage recovery wants to see each load where the code has it.
  bool keep = recipe.opcode == Opcode::SLoad || recipe.opcode == Opcode::MLoad;
  define(value, {atom.form(), keep ? value : atom.value});
  return atom;
}

Fact Values::evaluate(Value value) {
  if (const Word *word = evm::getConstant(value)) {
    if (std::optional<int64_t> number = getSmallNumber(*word))
      return {*number, value};
  } else if (auto op = value.getDefiningOp<evm::ArithmeticOp>()) {
    return evaluateArithmetic(op);
  }
  Atom &atom = makeAtom(value);
  if (auto env = value.getDefiningOp<evm::EnvOp>())
    atom.recipe.opcode = env.getOpcode();
  return {atom.form(), value};
}

/// The pointer that a sum or a difference is an offset from.
static const Allocation *getOrigin(Opcode opcode, const Fact &lhs,
                                   const Fact &rhs) {
  if (opcode == Opcode::Add)
    return lhs.origin ? lhs.origin : rhs.origin;
  return opcode == Opcode::Sub && !rhs.origin ? lhs.origin : nullptr;
}

Fact Values::evaluateArithmetic(evm::ArithmeticOp op) {
  Value value = op->getResult(0);
  Opcode opcode = op.getOpcode();
  SmallVector<Fact, 3> operands;
  SmallVector<Word, 3> words;
  for (Value operand : op->getOperands()) {
    operands.push_back(factOf(operand));
    if (const Word *word = evm::getConstant(operands.back().canonical))
      words.push_back(*word);
  }
  const Fact &lhs = operands.front(), &rhs = operands.back();
  const Allocation *origin = getOrigin(opcode, lhs, rhs);
  if (words.size() == operands.size()) {
    Value folded = builder.constant(vetsc::evaluate(opcode, words));
    return {formOf(folded), folded, origin};
  }
  if (operands.size() > 2)
    return {makeAtom(value).form(), value};

  std::optional<Linear> sum = evaluateSum(value, opcode, lhs, rhs);
  if (sum && isTame(*sum)) {
    if (sum->isConstant())
      return {*sum, constant(sum->offset), origin};
    // The difference of two pointers need not keep either of them alive.
    const Atom *atom = sum->getAtom();
    bool isPlain = atom && atom->base == 0 && atom->scale == 1;
    return {*sum, isPlain ? atom->value : value, origin};
  }
  Atom &atom = findAtom(value, {opcode, lhs.form, rhs.form});
  if (opcode == Opcode::Add || opcode == Opcode::Sub)
    for (const Term &term : lhs.form.terms)
      atom.reach = std::max(atom.reach, term.atom->reach);
  return {atom.form(), atom.value, origin};
}

std::optional<Linear> Values::evaluateSum(Value value, Opcode opcode,
                                          const Fact &lhs, const Fact &rhs) {
  switch (opcode) {
  case Opcode::Add:
    return add(lhs.form, rhs.form);
  case Opcode::Sub:
    if (Linear difference = subtract(lhs.form, rhs.form);
        !difference.hasNegativeFactor())
      return difference;
    return evaluateTruncation(value, lhs.form, rhs.form);
  case Opcode::Mul:
    return evaluateProduct(lhs, rhs);
  case Opcode::Shl:
    if (!lhs.form.isConstant() || uint64_t(lhs.form.offset) >= numberBits)
      return std::nullopt;
    return evaluateProduct(rhs, {int64_t(1) << lhs.form.offset, Value()});
  case Opcode::And:
    if (rhs.form == -wordSize)
      return evaluateRounding(value, lhs.form);
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

std::optional<Linear> Values::evaluateProduct(const Fact &lhs,
                                              const Fact &rhs) {
  if (rhs.form.isConstant() && !lhs.form.isConstant()) {
    // The index i - 1 stays whole: spread out, it would seem to reach below its
    // array.
    if (lhs.form.offset >= 0)
      return scale(lhs.form, rhs.form.offset);
    const Atom &index = findAtom(lhs.canonical, {Opcode::Add, lhs.form, 0});
    return scale(index.form(), rhs.form.offset);
  }
  if (lhs.form.isConstant() && !rhs.form.isConstant())
    return evaluateProduct(rhs, lhs);
  // solc writes the length of a short string as n * (n != 0).
  for (auto [number, flag] : {std::pair(&lhs, &rhs), std::pair(&rhs, &lhs)}) {
    auto [tested, negated] = stripNegations(flag->canonical);
    if (tested != flag->canonical && !negated && formOf(tested) == number->form)
      return number->form;
  }
  return std::nullopt;
}

/// (n + 31) & ~31 is n and some padding, which shows it to be at least n.
std::optional<Linear> Values::evaluateRounding(Value value, const Linear &sum) {
  int64_t excess = sum.offset & (wordSize - 1);
  if ((sum - excess).isMultipleOf(wordSize))
    return sum - excess;
  Linear least = sum - (wordSize - 1);
  if (least.offset < 0)
    return std::nullopt;
  Atom &padding = findAtom(value, {Opcode::Mod, {sum.terms, excess}, wordSize});
  if (padding.value == value)
    padding.base = least;
  return add(least, padding.form());
}

/// p + n - (n & 31), the last word of a string, is still an offset from p.
std::optional<Linear> Values::evaluateTruncation(Value value, const Linear &lhs,
                                                 const Linear &rhs) {
  const Atom *remainder = rhs.getAtom();
  if (!remainder || remainder->recipe.opcode != Opcode::And ||
      remainder->recipe.second != wordSize - 1)
    return std::nullopt;
  Linear start = subtract(lhs, remainder->recipe.first);
  if (start.hasNegativeFactor())
    return std::nullopt;
  Atom &truncated = makeAtom(value);
  truncated.base = start;
  truncated.recipe = {Opcode::Mod, remainder->recipe.first, -wordSize};
  return add(start, truncated.form());
}

std::pair<Value, bool> Values::stripNegations(Value condition) {
  bool negated = false;
  condition = resolve(condition);
  while (auto negation = condition.getDefiningOp<evm::IsZeroOp>()) {
    condition = resolve(negation.getInput());
    negated = !negated;
  }
  return {condition, negated};
}

bool Values::isAvailable(const Linear &sum, Operation *at) const {
  return llvm::all_of(sum.terms, [&](const Term &term) {
    return isAvailable(term.atom->value, at);
  });
}

Value Values::materialize(const Linear &sum, Operation *at) {
  builder.moveTo(at);
  Value result = constant(0);
  Linear rest = sum;
  // Newest atom first: its value may hold older ones, which then cancel.
  while (!rest.isConstant()) {
    auto [atom, factor] = rest.terms.back();
    rest.terms = rest.terms.drop_back();
    Value part = atom->value;
    if (factor % atom->scale == 0) {
      factor /= atom->scale;
      rest = add(rest, atom->base, -factor);
    } else {
      part = builder.build(Opcode::Sub, {part, materialize(atom->base, at)});
      part = builder.build(Opcode::Div, {part, constant(atom->scale)});
    }
    part = builder.build(Opcode::Mul, {part, constant(std::abs(factor))});
    result =
        builder.build(factor < 0 ? Opcode::Sub : Opcode::Add, {result, part});
  }
  return builder.build(Opcode::Add, {result, constant(rest.offset)});
}

void Values::commit() {
  for (Value value : std::exchange(replaced, {}))
    value.replaceAllUsesWith(resolve(value));
  for (auto [value, by] : std::exchange(substitutions, {}))
    value.replaceAllUsesWith(by);
}
