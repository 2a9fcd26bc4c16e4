//===- Search.h - looks for transactions that reach a goal ----------------===//
//
// The deployment is followed by rounds, in which each function that matters may
// run once, in a likely order. A witness of a dozen steps thus fits in two or
// three rounds, and all the goals of a model share them.
//
//===----------------------------------------------------------------------===//

#ifndef VETSC_LIB_CHECK_SEARCH_H
#define VETSC_LIB_CHECK_SEARCH_H

#include "lib/Check/Script.h"
#include "lib/Solver/Solver.h"

namespace vetsc {

struct SearchResult {
  enum class Kind { Found, Absent, Unconfirmed, OutOfBudget };

  Kind kind;
  std::optional<Witness> witness;
};

class Search {
public:
  /// A witness has at most `depth` transactions of the contract, whose
  /// arguments are below 2^numberBits.
  Search(Monitor &monitor, SolverContext &context, unsigned depth,
         unsigned numberBits);

  /// Adds a round of the functions on which `goals` can depend.
  void addRound(llvm::ArrayRef<const Goal *> goals);
  /// Tries to reach `goal` by one step after the rounds so far.
  SearchResult find(const Goal &goal);
  /// The same, where `confirms` decides what a script shows. Without it, the
  /// solver's word is taken.
  using Confirmer = llvm::function_ref<std::optional<Witness>(const Script &)>;
  SearchResult find(const Goal &goal, Confirmer confirms);

private:
  Slot makeSlot(const Function &function, bool isOptional);
  void deploy();
  Term readLive(const Variable &variable, llvm::ArrayRef<Term> keys) const;
  bool append(const Function &function);
  llvm::SmallVector<const Function *>
  relevantTo(llvm::ArrayRef<const Goal *> goals) const;
  std::optional<Witness> confirmModel(Confirmer confirms, const Slot &last);

  Monitor &monitor;
  Binder &binder;
  TermPool &pool;
  SolverContext &context;
  Solver solver;
  unsigned depth, numberBits, numRounds = 0;

  std::deque<Slot> slots;
  /// The last step of a witness, for each function that has been asked about.
  std::map<const Function *, Slot> finals;
  /// The steps of the model that was last tried, less those that it did not
  /// need.
  llvm::SmallVector<const Slot *> chosen;
  /// Where the rounds so far lead.
  State state;
  History history;
  SearchClock clock;
  /// Without creation code: the starting values that the search picks.
  std::vector<std::pair<const Variable *, Term>> assumed;
};

} // namespace vetsc

#endif // VETSC_LIB_CHECK_SEARCH_H
