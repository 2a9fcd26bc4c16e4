//===- Item.h - the values of spec expressions ----------------------------===//

#ifndef VETSC_LIB_BIND_ITEM_H
#define VETSC_LIB_BIND_ITEM_H

#include "lib/Facts/Facts.h"
#include "lib/Spec/Primitives.h"

namespace vetsc {

/// A term, an effect, a function, a string or a pattern. An effect also has a
/// term: the place that it names, else its amount or its callee.
struct Item {
  Term term;
  const Effect *effect = nullptr;
  /// The function that a term or an effect was found in, if any.
  const Function *function = nullptr;
  llvm::StringRef text;
  std::optional<Primitive> pattern;

  bool isFunction() const { return function && !term; }
  bool isSameAs(const Item &other) const {
    return term == other.term && effect == other.effect &&
           (term || function == other.function) && text == other.text &&
           pattern == other.pattern;
  }
};

/// Every expression gives a list, and a condition gives a list of one.
using Items = llvm::SmallVector<Item, 1>;

void addDistinct(Items &items, const Item &item);

/// That one of the conditions among `items` holds. Any other item is true.
Term truthOf(TermPool &pool, const Items &items);

Item itemOf(const Facts &facts, const Function &function, const Effect &effect);

/// Whether `term` is one of `items`. Places match whatever their keys.
bool matches(const Facts &facts, Term term, const Items &items);
bool matches(const Facts &facts, const Item &item, const Items &items);

/// The functions that `items` are found in, each once.
llvm::SmallVector<const Function *> functionsOf(const Items &items);
Terms termsOf(const Items &items);

} // namespace vetsc

#endif // VETSC_LIB_BIND_ITEM_H
