//===- Linear.cpp - Words as sums of multiples of unknowns ----------------===//

#include "lib/Memory/Linear.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

int64_t Linear::factorOf(const Atom *atom) const {
  for (const Term &term : terms)
    if (term.atom == atom)
      return term.factor;
  return 0;
}

const Atom *Linear::getAtom() const {
  bool isAtom = offset == 0 && terms.size() == 1 && terms[0].factor == 1;
  return isAtom ? terms[0].atom : nullptr;
}

bool Linear::isMultipleOf(int64_t divisor) const {
  return offset % divisor == 0 && llvm::all_of(terms, [&](const Term &term) {
           return term.factor % divisor == 0;
         });
}

bool Linear::hasNegativeFactor() const {
  return llvm::any_of(terms, [](const Term &term) { return term.factor < 0; });
}

llvm::hash_code memory::hash_value(const Linear &sum) {
  constexpr uint64_t multiplier = 0x9e3779b97f4a7c15;
  auto hash = uint64_t(sum.offset);
  for (const Term &term : sum.terms)
    hash = (hash * multiplier + term.atom->id) * multiplier + term.factor;
  return hash;
}

/// Calls `visit` with each atom of either sum, and its factor in each.
template <typename Visitor>
static void zipTerms(ArrayRef<Term> a, ArrayRef<Term> b, Visitor visit) {
  while (!a.empty() || !b.empty()) {
    bool inA = b.empty() || (!a.empty() && a[0].atom->id <= b[0].atom->id);
    bool inB = a.empty() || (!b.empty() && b[0].atom->id <= a[0].atom->id);
    visit((inA ? a : b)[0].atom, inA ? a[0].factor : 0, inB ? b[0].factor : 0);
    a = a.drop_front(inA);
    b = b.drop_front(inB);
  }
}

bool memory::atMost(const Linear &a, const Linear &b) {
  if (a.offset > b.offset)
    return false;
  bool holds = true;
  zipTerms(a.terms, b.terms,
           [&](const Atom *, int64_t x, int64_t y) { holds &= x <= y; });
  return holds;
}

Atom &Algebra::makeAtom(Value value) {
  auto *atom = new (allocator) Atom;
  atom->id = ++numAtoms;
  atom->self = {atom, 1};
  atom->value = value;
  return *atom;
}

/// The terms whose factors are `combine` of those in `a` and `b`.
template <typename Function>
static ArrayRef<Term> combineTerms(ArrayRef<Term> a, ArrayRef<Term> b,
                                   llvm::BumpPtrAllocator &allocator,
                                   Function combine) {
  SmallVector<Term, 8> terms;
  zipTerms(a, b, [&](const Atom *atom, int64_t x, int64_t y) {
    if (int64_t factor = combine(x, y))
      terms.push_back({atom, factor});
  });
  return terms.empty() ? ArrayRef<Term>() : ArrayRef(terms).copy(allocator);
}

Linear Algebra::add(const Linear &a, const Linear &b, int64_t factor) {
  // Unsigned, since the numbers come from the input; Values drops large sums.
  auto combine = [&](uint64_t x, uint64_t y) {
    return int64_t(x + y * factor);
  };
  int64_t offset = combine(a.offset, b.offset);
  if (b.isConstant())
    return {a.terms, offset};
  if (a.isConstant() && factor == 1)
    return {b.terms, offset};
  return {combineTerms(a.terms, b.terms, allocator, combine), offset};
}

Linear Algebra::divide(const Linear &sum, int64_t divisor) {
  return {combineTerms(sum.terms, {}, allocator,
                       [&](int64_t x, int64_t) { return x / divisor; }),
          sum.offset / divisor};
}

Linear Algebra::meet(const Linear &a, const Linear &b) {
  return {combineTerms(a.terms, b.terms, allocator,
                       [](int64_t x, int64_t y) { return std::min(x, y); }),
          std::min(a.offset, b.offset)};
}

Linear Algebra::substitute(const Linear &sum, const Atom *atom,
                           const Linear &by) {
  int64_t factor = sum.factorOf(atom);
  return factor ? add(sum, subtract(by, atom->form()), factor) : sum;
}
