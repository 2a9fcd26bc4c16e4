//===- SyntaxTree.h - solc's syntax tree, and edits through it ------------===//

#ifndef VETSC_LIB_EVAL_SYNTAXTREE_H
#define VETSC_LIB_EVAL_SYNTAXTREE_H

#include "lib/Input/Json.h"

#include <map>
#include <set>

namespace vetsc::eval {

/// The bytes of the source that a node spans.
struct Span {
  explicit Span(Json node);

  size_t begin = 0, end = 0;
};

/// A Solidity file with the tree that solc, from 0.4.12 on, made of it. Edits
/// refer to the original text, so their order does not matter.
class SyntaxTree {
public:
  SyntaxTree(llvm::StringRef source, Json root);

  /// The nodes of one kind, such as "Identifier", in source order.
  std::vector<Json> all(llvm::StringRef kind) const;
  llvm::ArrayRef<Json> all() const { return nodes; }
  /// The node with this "id". Solidity's own names have none.
  Json find(Json id) const;
  /// A contract's functions that a transaction can enter and that may write.
  static std::vector<Json> transactionsOf(Json contract);

  llvm::StringRef text() const { return source; }
  llvm::StringRef textOf(Json node) const;
  /// The white space at the start of the line where `node` starts.
  llvm::StringRef indentOf(Json node) const;
  /// Where a declaration has its name, or npos.
  size_t findName(Json declaration) const;

  /// Repeating an edit changes nothing more.
  void replace(size_t offset, size_t length, const llvm::Twine &text);
  void insert(size_t offset, const llvm::Twine &text) {
    replace(offset, 0, text);
  }
  /// Puts `code` on a line of its own before a statement or a member.
  void insertBefore(Json node, const llvm::Twine &code);
  /// Adds a function or a modifier at the end of a contract.
  void addMember(Json contract, const llvm::Twine &code);

  std::string edited() const;

private:
  struct Edit {
    size_t offset, length;
    std::string text;

    auto operator<=>(const Edit &) const = default;
  };

  void collect(Json json);

  llvm::StringRef source;
  std::vector<Json> nodes;
  std::map<int64_t, Json> nodesById;
  std::set<Edit> edits;
};

inline llvm::StringRef kindOf(Json node) { return node["nodeType"].string(); }

/// Where `word` first stands as a whole identifier, from `from` on, or npos.
size_t findWord(llvm::StringRef text, llvm::StringRef word, size_t from = 0);

} // namespace vetsc::eval

#endif // VETSC_LIB_EVAL_SYNTAXTREE_H
