//===- Node.h - One syntax tree for scripts, templates and pages ----------===//
//
// Every language is lowered to this tree, so that one analysis serves them all:
// `v-for` becomes a call of `map`, `@click` an attribute that holds a function,
// and a JSON file a module that exports an object.

#ifndef VETSC_UI_EXTRACT_SYNTAX_NODE_H
#define VETSC_UI_EXTRACT_SYNTAX_NODE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/StringSaver.h"

#include <string>
#include <vector>

namespace vetsc::extract {

using llvm::ArrayRef;
using llvm::SmallVector;
using llvm::StringRef;

/// The comments give a node's `text` in quotes, then its children.
enum class Kind : uint8_t {
  Other,    ///< Anything whose only interest is its children.
  Name,     ///< "identifier"
  This,     ///<
  String,   ///< "contents"
  Literal,  ///< "spelling" of a number, a boolean, null or undefined
  Template, ///< parts of a string...
  Markup,   ///< a String or Template that holds HTML, [its elements]
  Member,   ///< "name", object
  Index,    ///< object, key
  Call,     ///< callee, arguments...
  New,      ///< callee, arguments...
  Function, ///< "name", Array of patterns, body
  Class,    ///< "name", Property... and a Spread of the base class
  Object,   ///< Property or Spread...; also a pattern
  Property, ///< "key", value
  Array,    ///< items...; also a pattern
  Spread,   ///< operand
  Default,  ///< pattern, default value
  Declare,  ///< pattern, [value]
  Assign,   ///< "operator", target, value
  Binary,   ///< "operator", left, right
  Unary,    ///< "operator", operand
  Choice,   ///< condition, then, [else]: a statement or an expression
  Switch,   ///< subject, Case...
  Case,     ///< test (Other for the default), statements...
  Return,   ///< [value]
  Block,    ///< statements...
  Import,   ///< "specifier": the module's exports
  Export,   ///< "name" or "*", value
  Element,  ///< "tag", the tag as an expression, Object of attributes,
            ///< content...
};

struct SourceFile;

struct Node {
  Kind kind = Kind::Other;
  /// A Function with no `this` of its own, or a Declare that is hoisted.
  bool isArrow : 1 = false;
  bool isHoisted : 1 = false;
  /// A Property whose function is called by reading it.
  bool isGetter : 1 = false;
  /// A Name in a template, which may be a member of the component.
  bool inTemplate : 1 = false;
  unsigned line = 0;
  StringRef text;
  ArrayRef<Node *> kids;
  Node *parent = nullptr;
  SourceFile *file = nullptr;
  unsigned indexInParent = 0;

  bool is(Kind other) const { return kind == other; }
  bool is(Kind other, StringRef name) const {
    return is(other) && text == name;
  }
  const Node *kid(size_t i) const {
    return i < kids.size() ? kids[i] : nullptr;
  }
  size_t position() const { return indexInParent; }
  bool contains(const Node *other) const;
  /// The nearest proper ancestor of that kind, or null.
  const Node *enclosing(Kind wanted) const;
  /// The last name in `a.b.name` or `name`, or nothing.
  StringRef lastName() const;

  /// Of a Call or a New.
  StringRef calleeName() const { return kids[0]->lastName(); }
  ArrayRef<Node *> arguments() const { return kids.drop_front(); }

  /// Of an Object or a Class: the value under `key`, or null.
  const Node *property(StringRef key) const;

  /// Of an Element. Keys are spelt as `attributeKey` gives them.
  const Node *attributes() const { return kids[1]; }
  const Node *attribute(StringRef key) const { return kids[1]->property(key); }
  /// The attribute's value if it is plain text.
  StringRef plainAttribute(StringRef key) const;
  ArrayRef<Node *> content() const { return kids.drop_front(2); }

  /// Visits this node, and the children of each for which `visit` is true.
  void walk(llvm::function_ref<bool(const Node *)> visit) const;
};

/// One spelling for `onClick`, `on-click` and `onclick`, and for `className`
/// and `class`.
std::string attributeKey(StringRef name);

/// Deeper nesting overflows the stack of gumbo, of tree-sitter's HTML scanner
/// and of our own walks.
constexpr unsigned maxNesting = 400;

enum class Language : uint8_t { Js, Ts, Tsx, Json, Page, Vue, Svelte };

struct SourceFile {
  /// From the front end's root, with forward slashes.
  std::string path;
  Language language = Language::Js;
  /// A Function without parameters, once the file is parsed.
  Node *root = nullptr;
  /// Its top-level names are its own, and not global.
  bool isModule = false;
  /// It is minified, or the output of a build.
  bool isBundle = false;
  /// The `src` of each script that a page loads, and its included templates.
  std::vector<StringRef> loads;
  /// The lines of constructs that were skipped, with the reasons.
  std::vector<std::pair<unsigned, StringRef>> skipped;

  /// The file as a whole is a component.
  bool isComponent() const {
    return language == Language::Vue || language == Language::Svelte;
  }
};

/// Makes the nodes of one file.
class Builder {
public:
  Builder(llvm::BumpPtrAllocator &arena, SourceFile &file)
      : file(file), arena(arena) {}

  Node *make(Kind kind, unsigned line, StringRef text = {},
             ArrayRef<Node *> kids = {});
  void append(Node *parent, ArrayRef<Node *> kids);
  StringRef save(const llvm::Twine &text) {
    return llvm::StringSaver(arena).save(text);
  }

  Node *arrow(ArrayRef<Node *> parameters, Node *body);
  Node *returning(Node *value) {
    return make(Kind::Return, value->line, {}, value);
  }
  Node *property(StringRef key, Node *value) {
    return make(Kind::Property, value->line, key, value);
  }
  Node *member(Node *object, StringRef name) {
    return make(Kind::Member, object->line, name, object);
  }
  /// A call of a global function, such as one that a compiler supplies.
  Node *call(StringRef name, unsigned line, ArrayRef<Node *> arguments = {});
  Node *element(Node *tag, StringRef name, ArrayRef<Node *> attributes,
                ArrayRef<Node *> content);

  SourceFile &file;

private:
  llvm::BumpPtrAllocator &arena;
};

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_SYNTAX_NODE_H
