//===- Follower.h - Follows a handler to the contract calls that it makes -===//

#ifndef VETSC_UI_EXTRACT_FLOW_FOLLOWER_H
#define VETSC_UI_EXTRACT_FLOW_FOLLOWER_H

#include "ui-extract/Flow/Clients.h"
#include "ui-extract/Flow/Evaluator.h"

namespace vetsc::extract {

/// A call of a contract, as the front end writes it.
struct CallSite {
  const Node *node = nullptr;
  /// A name, a signature or a selector in hex; empty for bare ether.
  StringRef function;
  /// Whatever may say which contract it is: the contract, an ABI or a name.
  Values contract;
  Arguments arguments;
  /// How many of the last arguments may be the library's options and callback.
  unsigned spareArguments = 0;
  Mode mode = Mode::ByAbi;
  bool sendsEther = false;
  /// Nothing but the function's name says that the object is a contract.
  bool guessed = false;
  /// The names of the functions between the event and the call.
  SmallVector<StringRef, 4> trail;
};

struct Followed {
  std::vector<CallSite> calls;
  /// The places where the trail was lost, with the reasons.
  std::vector<std::pair<const Node *, StringRef>> gaps;
};

class Follower {
public:
  explicit Follower(Evaluator &evaluator);

  /// The calls that follow when `handler` is called with an event. A delegated
  /// handler is followed without the branches in `avoided`.
  Followed follow(Term handler, bool withEffects,
                  ArrayRef<const Node *> avoided = {});
  /// The call of a component that is told which function to call.
  Followed followForm(const Node *element, const Frame *env);

private:
  // Follower.cpp
  void visit(const Node *node, const Frame *env);
  void visitBlock(const Node *block, const Frame *env);
  void visitSwitch(const Node *node, const Frame *env);
  void applyAll(const Values &callees, Term site);
  void apply(const Value &callee, Term site);
  void run(const Value &function, Term site);
  void callLibrary(const Value &callee, Term site);
  void runCallbacks(Term site);
  void emit(const Node *component, const Frame *env, StringRef event,
            Term site = {});
  void dispatch(Term site);

  // Effects.cpp
  void indexEffects();
  void trigger(const Node *hook, Term site);
  void notifyWatchers(const Node *assign, const Frame *env);

  // CallSites.cpp
  void callMethod(const Value &method, Term site);
  void callPrepared(const Value &prepared, Term site);
  void callClient(const ClientFunction &row, Term made, Term site);
  void callWith(const ClientFunction &row, const Values &options, Term made,
                Term site);
  void sendRaw(const Values &options, const Node *node);
  void takeOptions(CallSite &call);
  bool sendsEther(const Values &options);
  Values contractOf(const Values &options, const Arguments &naming, Term site);
  void record(CallSite call);

  struct Watcher {
    const Node *call;
    /// The member of the state that it depends on, or nothing for all of it.
    StringRef key;
  };

  Evaluator &evaluator;
  /// By the hook whose state they depend on.
  llvm::DenseMap<const Node *, SmallVector<Watcher, 1>> effects;

  Followed found;
  bool withEffects = false;
  ArrayRef<const Node *> avoided;
  unsigned steps = 0, depth = 0;
  SmallVector<StringRef, 4> trail;
  llvm::DenseMap<const Node *, SmallVector<const Frame *, 1>> visited;
};

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_FLOW_FOLLOWER_H
