//===- Term.h - shared, simplified formulas over the integers -------------===//
//
// Words are integers with explicit wrap-around, which a solver decides far
// faster than 256-bit vectors. Terms fold as they are built and know their
// bounds, so most wrap-around and many whole queries never reach the solver.
//
//===----------------------------------------------------------------------===//

#ifndef VETSC_LIB_SOLVER_TERM_H
#define VETSC_LIB_SOLVER_TERM_H

#include "lib/EVM/Word.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/FoldingSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <deque>

namespace vetsc {

/// Signed, and wide enough for the product of any two bounds.
using Integer = llvm::APSInt;
Integer toInteger(int64_t value);
Integer toInteger(const Word &word);
Integer powerOfTwo(unsigned exponent);

/// Both ends are included. An end at `unbounded()` stands for infinity.
struct Range {
  Integer low = Integer(), high = Integer();

  static Range ofBits(unsigned bits);
  static Range between(int64_t low, int64_t high);
  static Range all();
  static const Integer &unbounded();
};

/// A constant or a function about which nothing is known but its range.
struct Symbol {
  std::string name;
  Range range;
  bool isBool = false;
  unsigned id = 0;
};

class Term;
class TermPool;
struct TermNode;
using Terms = llvm::SmallVector<Term, 2>;

/// A handle to an immutable node. Equal handles mean equal structure.
class Term {
public:
  enum class Kind {
    Constant,  ///< An integer, or for a truth value 0 or 1.
    Apply,     ///< A symbol, applied to the operands.
    Sum,       ///< c + k1 * t1 + ..., as the operands c, k1, t1, ...
    Product,   ///< Of two operands, neither of them constant.
    Quotient,  ///< Rounded down; zero for a divisor of zero.
    Remainder, ///< Zero for a divisor of zero.
    Wrap,      ///< The first operand modulo the second, a power of two.
    Choice,    ///< If, then, else.
    Equal,
    AtMost,
    Not,
    And,
    Or,
  };

  Term() = default;
  explicit Term(const TermNode *node) : node(node) {}

  explicit operator bool() const { return node; }
  bool operator==(const Term &other) const = default;

  Kind kind() const;
  bool isBool() const;
  /// Counts terms in the order in which they were made.
  unsigned id() const;
  llvm::ArrayRef<Term> operands() const;
  Term operator[](size_t index) const { return operands()[index]; }
  /// Null unless the kind is `Apply`.
  const Symbol *symbol() const;
  const Range &range() const;
  TermPool &pool() const;

  bool isConstant() const { return kind() == Kind::Constant; }
  bool isZero() const { return isConstant() && value().isZero(); }
  bool isTrue() const { return isConstant() && !value().isZero(); }
  bool isFalse() const { return isZero(); }
  /// The value of a constant.
  const Integer &value() const { return range().low; }
  Word toWord() const { return Word(value()); }

  const TermNode *getNode() const { return node; }

private:
  const TermNode *node = nullptr;
};

struct TermNode : llvm::FoldingSetNode {
  Term::Kind kind;
  bool isBool;
  unsigned id;
  const Symbol *symbol;
  Terms operands;
  Range range;
  TermPool *pool;

  // NOLINTNEXTLINE(readability-identifier-naming): FoldingSet's name for it.
  void Profile(llvm::FoldingSetNodeID &profile) const;
};

inline Term::Kind Term::kind() const { return node->kind; }
inline bool Term::isBool() const { return node->isBool; }
inline unsigned Term::id() const { return node->id; }
inline llvm::ArrayRef<Term> Term::operands() const { return node->operands; }
inline const Symbol *Term::symbol() const { return node->symbol; }
inline const Range &Term::range() const { return node->range; }
inline TermPool &Term::pool() const { return *node->pool; }

std::string toString(Term term);

/// Owns terms and symbols. Not thread-safe: each contract has its own.
class TermPool {
public:
  TermPool();
  TermPool(const TermPool &) = delete;

  Term truth(bool value) const { return value ? trueTerm : falseTerm; }
  Term number(const Integer &value);
  Term number(int64_t value) { return number(toInteger(value)); }
  Term word(const Word &value) { return number(toInteger(value)); }
  Term zero() const { return zeroTerm; }

  /// A symbol unlike any other, whatever its name.
  const Symbol *declare(const llvm::Twine &name, Range range);
  const Symbol *declareBool(const llvm::Twine &name);
  Term apply(const Symbol *symbol, llvm::ArrayRef<Term> operands = {});
  Term fresh(const llvm::Twine &name, Range range) {
    return apply(declare(name, std::move(range)));
  }
  Term freshBool(const llvm::Twine &name) { return apply(declareBool(name)); }

  /// How many terms there are, other than constants.
  size_t size() const { return compounds.size(); }

  /// The node as given, with no simplification.
  Term intern(Term::Kind kind, llvm::ArrayRef<Term> operands,
              const Symbol *symbol = nullptr);

private:
  TermNode &allocate(Term::Kind kind, bool isBool, Range range);

  std::deque<TermNode> nodes;
  std::deque<Symbol> symbols;
  llvm::FoldingSet<TermNode> compounds;
  llvm::DenseMap<llvm::APInt, Term> numbers;
  Term trueTerm, falseTerm, zeroTerm;
};

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// A sum taken apart, in the order of its terms' ids.
struct LinearForm {
  explicit LinearForm(Term term);
  void add(Term term, const Integer &factor);
  Term build() const;

  TermPool &pool;
  Integer constant;
  llvm::SmallVector<std::pair<Term, Integer>, 4> summands;
};

Term operator+(Term a, Term b);
Term operator-(Term a, Term b);
Term operator*(Term a, Term b);
Term operator/(Term a, Term b);
Term operator%(Term a, Term b);
/// `term` modulo 2^bits.
Term wrap(Term term, unsigned bits);

//===----------------------------------------------------------------------===//
// Logic
//===----------------------------------------------------------------------===//

Term equal(Term a, Term b);
/// Whether two lists of keys are equal, as far as the shorter goes.
Term equalKeys(TermPool &pool, llvm::ArrayRef<Term> a, llvm::ArrayRef<Term> b);
Term operator<=(Term a, Term b);
Term negate(Term a);
inline Term differ(Term a, Term b) { return negate(equal(a, b)); }
inline Term operator<(Term a, Term b) { return negate(b <= a); }
inline Term operator>(Term a, Term b) { return b < a; }
inline Term operator>=(Term a, Term b) { return b <= a; }
Term allOf(TermPool &pool, llvm::ArrayRef<Term> conditions);
Term anyOf(TermPool &pool, llvm::ArrayRef<Term> conditions);
inline Term operator&(Term a, Term b) { return allOf(a.pool(), {a, b}); }
inline Term operator|(Term a, Term b) { return anyOf(a.pool(), {a, b}); }
inline Term implies(Term a, Term b) { return negate(a) | b; }
Term choose(Term condition, Term chosen, Term otherwise);

/// A truth value as it is, and an integer as whether it is not zero.
Term asCondition(Term term);
/// An integer as it is, and a truth value as 0 or 1.
Term asNumber(Term term);
/// The operands of a conjunction, or else the term itself unless it is true.
Terms conjuncts(Term term);

} // namespace vetsc

template <>
struct llvm::DenseMapInfo<vetsc::Term> {
  using Base = DenseMapInfo<const vetsc::TermNode *>;
  static vetsc::Term getEmptyKey() { return vetsc::Term(Base::getEmptyKey()); }
  static vetsc::Term getTombstoneKey() {
    return vetsc::Term(Base::getTombstoneKey());
  }
  static unsigned getHashValue(vetsc::Term term) {
    return Base::getHashValue(term.getNode());
  }
  static bool isEqual(vetsc::Term a, vetsc::Term b) { return a == b; }
};

#endif // VETSC_LIB_SOLVER_TERM_H
