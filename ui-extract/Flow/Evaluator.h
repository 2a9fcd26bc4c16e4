//===- Evaluator.h - Finds what an expression may stand for ---------------===//
//
// An abstract interpreter that works backward, on demand. It ignores the order
// of statements, but keeps calls apart, so that a helper given "bid" is not
// mixed up with the same helper given "withdraw". Where it loses the trail, as
// in a library that it does not know, a member is looked up by its name alone.

#ifndef VETSC_UI_EXTRACT_FLOW_EVALUATOR_H
#define VETSC_UI_EXTRACT_FLOW_EVALUATOR_H

#include "ui-extract/Flow/Program.h"
#include "ui-extract/Flow/Value.h"

#include "llvm/ADT/StringSet.h"

namespace vetsc::extract {

struct Arguments {
  SmallVector<Term, 4> terms;
  /// False if a spread hides how many there are.
  bool exact = true;
};

class Evaluator {
public:
  explicit Evaluator(const Program &program);

  Values eval(const Node *node, const Frame *env);
  Values eval(Term term) { return eval(term.node, term.env); }
  /// The value of a condition, if it is the same on every run.
  std::optional<bool> truth(const Node *condition, const Frame *env);
  std::optional<bool> equal(Term left, Term right);

  Values member(const Values &objects, StringRef name, const Node *at);
  /// What an object literal itself holds under `key`, with no guessing.
  SmallVector<Term, 1> entries(const Values &objects, StringRef key);
  Values option(const Values &objects, StringRef key);
  /// The functions and objects that the program keeps under this name.
  Values byName(StringRef name, const Node *at);
  /// What the elements that use `component` pass for a prop.
  Values prop(const Node *component, const Frame *env, StringRef name);
  /// The text that the catalogues have for a key, or else the key.
  Values translate(Term key, StringRef section = {});
  /// What is assigned to `name` of the values that `origin` makes.
  ArrayRef<const Node *> stored(const Node *origin, StringRef name);

  /// The frame for a call of `callee`, or its own frames if there can be none.
  const Frame *enter(const Value &callee, Term site, bool siteIsItem = false);
  static const Frame *frameOf(const Node *function, const Frame *env);
  Values result(const Value &function, Term site = {});
  Arguments argumentsOf(Term call);
  /// The items of a list, if it is known.
  Arguments itemsOf(Term list);
  /// The expressions that a parameter's target may stand for.
  SmallVector<Term, 1> passedFor(const Node *function, size_t index,
                                 const Frame *env);
  /// The Calls, News and Elements that use a function or a component.
  ArrayRef<const Node *> sitesOf(const Node *function);
  /// The component, function or class whose props a node can see.
  static const Node *componentAround(const Node *node);
  /// Whether a component read this attribute as one of its props.
  bool wasRead(const Node *attribute) const {
    return propsRead.contains(attribute);
  }

  /// Whether it has given up, after far more work than the program's size calls
  /// for. Whatever is asked from then on is unknown.
  bool isExhausted() const;

  const Program &program;

private:
  // Evaluator.cpp
  Values compute(const Node *node, const Frame *env);
  Values name(const Node *node, const Frame *env);
  Values global(StringRef name, const Node *at);
  Values target(const Node *node, const Frame *env);
  Values binary(const Node *node, const Frame *env);
  Values concatenate(const Node *node, const Frame *env);
  Values self(const Node *node, const Frame *env);

  // Members.cpp
  Values memberOf(const Value &object, StringRef name, const Node *at);
  Values ownMember(const Value &object, StringRef name);
  Values section(const Value &options, StringRef name);
  Values exported(const SourceFile *file, StringRef name);
  Values index(const Node *node, const Frame *env);
  Values item(const Values &lists, std::optional<size_t> position);

  // Calls.cpp
  Values call(const Node *node, const Frame *env);
  Arguments expand(ArrayRef<Node *> items, const Frame *env);
  Values invoke(const Value &callee, Term site);
  std::optional<Values> builtinMethod(const Node *call, const Frame *env);
  Values parameter(const Node *function, size_t index, const Frame *env);
  Values callbackParameter(const Node *function, size_t index,
                           const Frame *env);
  void resolveSites(StringRef key, ArrayRef<const Node *> sites);

  // Frameworks.cpp
  Values libraryCall(const Value &callee, Term site);
  Values connectedProp(const Node *component, StringRef name);
  Values stateOf(const Value &hook);
  Values provided(const Values &contexts);
  Values query(StringRef method, Term site);
  Values throughLibrary(const Value &callee, Term site);

  // Clients.cpp
  std::optional<Values> clientCall(const Value &callee, Term site);
  Values clientMember(const Value &object, StringRef name, const Node *at);

  StringRef save(const llvm::Twine &text) {
    return llvm::StringSaver(arena).save(text);
  }

  /// A result that a cycle cut short serves the request that found it, and the
  /// next few requests work it out again.
  struct Progress {
    unsigned request = 0;
    uint8_t attempts = 0;
    bool isFinal = false;
  };
  /// Whether to compute a result now. If so, `attempt` must follow.
  bool isDue(Progress &progress);
  /// Runs a computation, and returns whether its result is final.
  bool attempt(llvm::function_ref<void()> compute);

  /// One step along re-exports, base classes or spreads, which may be cycles.
  class Link {
  public:
    Link(Evaluator &evaluator, const void *holder, StringRef name);
    Link(const Link &) = delete;
    ~Link();
    /// False if this look-up has been here before, or has gone too far.
    bool isNew;

    using Seen = llvm::SmallDenseSet<std::pair<const void *, const char *>, 4>;

  private:
    Evaluator &evaluator;
    Seen own;
  };

  llvm::BumpPtrAllocator arena;
  unsigned depth = 0;
  Link::Seen *chain = nullptr;
  /// How many frames each function has been given within other calls.
  llvm::DenseMap<const Node *, unsigned> nestedFrames;
  /// Counts the requests from outside.
  unsigned request = 0;
  size_t work = 0;
  /// Whether the computation under way has met a cycle or a limit.
  bool isCut = false;
  llvm::DenseMap<std::pair<const Node *, const Frame *>,
                 std::pair<Progress, Values>>
      known;
  llvm::DenseMap<
      std::tuple<const Node *, const Frame *, const Node *, const Frame *>,
      const Frame *>
      frames;
  /// The names whose calls and whose stores were sorted by what they reach.
  llvm::StringMap<Progress> resolvedCalls, resolvedStores;
  llvm::DenseSet<std::pair<const Node *, const Node *>> filed;
  std::map<const Node *, Nodes> sites;
  std::map<std::pair<const Node *, StringRef>, Nodes> storesByOrigin;
  llvm::DenseSet<const Node *> propsRead;
  /// The calls of Redux's `connect` that wrap each component.
  llvm::DenseMap<const Node *, Nodes> connections;
  std::optional<llvm::StringMap<StringRef>> translations;
};

/// Names such as `map` and `then`, which say nothing about their object.
bool isBuiltinName(StringRef name);

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_FLOW_EVALUATOR_H
