//===- Binding.h - evaluates one model's expressions on a contract --------===//

#ifndef VETSC_LIB_BIND_BINDING_H
#define VETSC_LIB_BIND_BINDING_H

#include "lib/Bind/Item.h"
#include "lib/Facts/Keys.h"
#include "lib/Spec/Spec.h"

namespace vetsc {

class Binder;

/// A ghost that some expression used, with the symbol for its value.
struct BoundGhost {
  const Ghost *ghost;
  Term symbol, initial;
};

/// A model, bound to a contract. Actions, roles and lots are found when they
/// are first used, so a model that does not fit costs little.
class Binding {
public:
  Binding(Binder &binder, const Model &model);

  /// The value of `expr` with `function`, if there is one, as the subject.
  Items evaluate(const Expr &expr, const Function *function = nullptr);
  Term evaluateCondition(const Expr &expr, const Function *function = nullptr);

  Items effectsOf(const Action &action);
  /// At most one item.
  Items placeOf(const Role &role);
  const Focus &focus();
  /// That a step of `function` concerns the lot in question.
  Term isHere(const Function &function);
  /// That a step of `function` has one of the effects.
  Term happens(const Items &effects, const Function &function);
  /// `term`, less what it says of the effects of other functions.
  Term restrictTo(Term term, const Function &function);

  /// The roles that `expr` names, itself or through definitions.
  llvm::SmallVector<const Role *> rolesIn(const Expr &expr) const;

  Binder &binder;
  const Model &model;
  const Facts &facts;
  TermPool &pool;
  /// Whether the lot in question was created before the step.
  const Term created;
  /// Grows as expressions name ghosts.
  std::deque<BoundGhost> ghosts;

private:
  /// How much of its subject an expression looked at.
  enum class Use { Nothing, Function, Item };
  struct Scope {
    Item subject;
    const Definition *definition = nullptr;
    llvm::ArrayRef<Items> arguments;
    Use use = Use::Nothing;

    const Item &look(Use wanted) {
      use = std::max(use, wanted);
      return subject;
    }
  };
  using Key = std::tuple<const Declaration *, const Function *, const Effect *,
                         const TermNode *>;
  struct Memo {
    Items items;
    Use use;
  };

  // Binding.cpp
  Items evaluate(const Expr &expr, Scope &scope);
  Items evaluateMember(const Expr &expr, Scope &scope);
  Items evaluateLogic(const Expr &expr, Scope &scope);
  Items evaluateOperator(const Expr &expr, Scope &scope);
  Items call(const Expr &name, llvm::ArrayRef<Items> arguments, Scope &scope);
  Items expand(const Definition &definition, llvm::ArrayRef<Items> arguments,
               Scope &scope);
  Items once(const Declaration &declared, llvm::function_ref<Items()> compute);
  Items bind(const Ghost &ghost);
  Items condition(bool holds) const { return {{pool.truth(holds)}}; }

  // CodePrimitives.cpp
  Items askGeneral(Primitive id, llvm::ArrayRef<Items> arguments);
  Items askFunction(Primitive id, const Function &function,
                    llvm::ArrayRef<Items> arguments);
  Items askEffect(Primitive id, const Site &site,
                  llvm::ArrayRef<Items> arguments);
  // ValuePrimitives.cpp
  Items askValue(Primitive id, const Item &item,
                 llvm::ArrayRef<Items> arguments);
  Items askPlace(Primitive id, const Item &item);
  Term generalise(const Item &item);
  // StepPrimitives.cpp
  Items askStep(Primitive id, llvm::ArrayRef<Items> arguments, Scope &scope);

  std::optional<Focus> lots;
  llvm::DenseMap<Key, Memo> memos;
  llvm::DenseMap<const Expr *,
                 std::pair<const Declaration *, const PrimitiveInfo *>>
      meanings;
};

/// `terms`, as found in `function`.
Items itemsOf(llvm::ArrayRef<Term> terms, const Function *function);

} // namespace vetsc

#endif // VETSC_LIB_BIND_BINDING_H
