//===- Step.h - one transaction, run on terms -----------------------------===//

#ifndef VETSC_LIB_SYMBOLIC_STEP_H
#define VETSC_LIB_SYMBOLIC_STEP_H

#include "lib/Symbolic/State.h"
#include "lib/Symbolic/StepInputs.h"

namespace vetsc {

/// Something that a step does, if `condition` holds and the step succeeds.
struct Effect {
  enum class Kind {
    Load,    ///< `variable` at `keys` is `old`.
    Store,   ///< `variable` at `keys` goes from `old` to `value`.
    Require, ///< `value` must hold.
    Payment, ///< `value` of `asset` (zero for ether) goes `from` one `to`
             ///< another.
    Move, ///< Item `value` of the token `asset` goes `from` one `to` another.
    Call, ///< `to` is called with the arguments `keys`.
  };

  Kind kind;
  mlir::Operation *op;
  Term condition;
  const Variable *variable = nullptr;
  Terms keys;
  Term old, value;
  Term asset, from, to;
  /// A call's answers.
  Terms answers;
  /// Where this is one case of a payment, the condition that picks it.
  Term picked;
  bool inLoop = false;
  /// For payments that a loop's summary stands for: the amount, by payee.
  const Symbol *shares = nullptr;
};

/// What a run is for, which decides how it treats loops and overflow.
enum class Purpose {
  /// Shows the code's dataflow: no overflow, and one turn of each loop.
  Shape,
  /// Covers every real run: loops are summarised.
  Proof,
  /// Covers some real runs: loops are unrolled.
  Witness,
};

/// A fact that holds for every `counter` from `first` to just below `end`.
struct LoopFact {
  Term condition, counter, first, end, fact;
};

struct Step {
  mutable bmg::TransitionOp transition;
  std::shared_ptr<StepInputs> inputs;
  State before, after;
  /// Whether the transaction succeeds.
  Term succeeds;
  std::vector<Effect> effects;
  std::vector<LoopFact> loopFacts;
  /// For a value in a loop, that of the last turn that was run.
  llvm::DenseMap<mlir::Value, Term> values{0};

  auto effectsOf(Effect::Kind kind) const {
    return llvm::make_filter_range(
        effects, [kind](const Effect &effect) { return effect.kind == kind; });
  }
  /// The ether sent with the call.
  Term callValue() const;
  /// What the caller pays: the fungible tokens taken from it, else that ether.
  Term inflow() const;
  /// The ether and fungible tokens that `account` gets.
  Term sentTo(Term account) const;
  /// The ether and fungible tokens that leave the contract.
  Term outflow() const;
  /// Who had an item before the step.
  Term holderOf(const Program &program, Term token, Term id) const;
};

Step execute(Program &program, bmg::TransitionOp transition,
             const State &before, std::shared_ptr<StepInputs> inputs,
             Purpose purpose);

} // namespace vetsc

#endif // VETSC_LIB_SYMBOLIC_STEP_H
