//===- Value.h - What an expression of a front end may evaluate to --------===//

#ifndef VETSC_UI_EXTRACT_FLOW_VALUE_H
#define VETSC_UI_EXTRACT_FLOW_VALUE_H

#include "ui-extract/Syntax/Node.h"

namespace vetsc::extract {

/// One activation of a function, a class or a component. A function that has
/// no frame is "open": its parameters take what any of its callers pass.
struct Frame {
  const Node *function;
  /// The frames of the functions around it.
  const Frame *outer;
  /// A Call, a New or an Element; or the item for a callback of `map`.
  const Node *site;
  /// The frames in which the site is evaluated.
  const Frame *caller;
  bool siteIsItem;
  unsigned depth;
};

/// An expression, with the frames that give its names their meaning.
struct Term {
  const Node *node = nullptr;
  const Frame *env = nullptr;
};

/// The comments say what the value's node is.
enum class Sort : uint8_t {
  Unknown,  ///< where the trail was lost; `text` is the last name seen
  Library,  ///< an import of a package, or a built-in; `text` as above
  Window,   ///<
  Constant, ///< the literal; `text` has "?" for parts that are not known
  Function, ///<
  Bound,    ///< the call of `bind`
  Object,   ///< an Object or an Array
  Class,    ///<
  Instance, ///< the Class
  Module,   ///< the root of the file
  Props,    ///< the component
  Rest,     ///< the rest parameter
  Element,  ///<
  Query,    ///< the call that finds or makes DOM nodes; `text` is a selector
  Context,  ///< the call of `createContext`
  Store,    ///< the call of `defineStore`
  Emit,     ///< the component whose events it raises
  Hook,     ///< the call of `useState`: a pair
  State,    ///< the same; marks what was read from it
  Setter,   ///< the same
  Ref,      ///< marks a value that `.value` or `.current` gives again
  Contract, ///< the call that made it
  Method,   ///< the same; `text` is the function's name
  Prepared, ///< web3's `methods.name(...)`, before `send` or `call`
  Request,  ///< a call that describes a transaction without sending it
  Writer,   ///< the call of a hook that returns a way to send
  Date,
  Millis,  ///< a time in milliseconds
  Seconds, ///< one that was divided since; `guessed` if not by 1,000
};

/// What calling a Method or a Prepared does.
enum class Mode : uint8_t {
  ByAbi,   ///< Transacts unless the function is a view.
  Prepare, ///< Returns a Prepared.
  Send,
  Read,
  Nothing,
};

struct Value {
  Sort sort = Sort::Unknown;
  const Node *node = nullptr;
  const Frame *env = nullptr;
  StringRef text = {};
  Mode mode = Mode::ByAbi;
  /// A Contract that is one by its name alone; a Constant with unknown parts;
  /// an Unknown that is a member of another.
  bool guessed = false;

  bool is(Sort other) const { return sort == other; }
  bool isCallable() const {
    return is(Sort::Function) || is(Sort::Bound) || is(Sort::Writer);
  }
  bool isString() const {
    return is(Sort::Constant) && !node->is(Kind::Literal);
  }
  bool isOpaque() const { return is(Sort::Unknown) || is(Sort::Library); }
  Term term() const { return {node, env}; }
  Value with(Sort newSort, StringRef newText = {}) const {
    Value copy = *this;
    copy.sort = newSort;
    copy.text = newText;
    return copy;
  }
  Value in(Mode newMode) const {
    Value copy = *this;
    copy.mode = newMode;
    return copy;
  }
  bool operator==(const Value &) const = default;
};

/// A small set, in the order of insertion.
class Values {
public:
  Values() = default;
  Values(const Value &value) : items{value} {}

  void add(const Value &value) {
    if (items.size() < limit && !llvm::is_contained(items, value))
      items.push_back(value);
  }
  void add(const Values &others) {
    for (const Value &value : others)
      add(value);
  }
  const Value *find(Sort sort) const {
    const auto *found =
        llvm::find_if(items, [&](const Value &v) { return v.is(sort); });
    return found == end() ? nullptr : found;
  }
  bool has(Sort sort) const { return find(sort); }
  bool empty() const { return items.empty(); }
  size_t size() const { return items.size(); }
  const Value *begin() const { return items.begin(); }
  const Value *end() const { return items.end(); }

private:
  static constexpr size_t limit = 64;
  SmallVector<Value, 1> items;
};

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_FLOW_VALUE_H
