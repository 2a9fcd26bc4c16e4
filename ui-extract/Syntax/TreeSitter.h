//===- TreeSitter.h - A C++ face for tree-sitter --------------------------===//

#ifndef VETSC_UI_EXTRACT_SYNTAX_TREESITTER_H
#define VETSC_UI_EXTRACT_SYNTAX_TREESITTER_H

#include "ui-extract/Syntax/Node.h"

#include <tree_sitter/api.h>

namespace vetsc::extract {

/// A concrete syntax tree. The source must outlive it.
class ParseTree {
public:
  /// Any language that is not a script is parsed as HTML.
  ParseTree(StringRef source, Language language, unsigned firstLine);
  ParseTree(const ParseTree &) = delete;
  ~ParseTree();

  TSNode root() const { return ts_tree_root_node(tree); }
  /// The named children, without comments.
  SmallVector<TSNode, 4> children(TSNode node);
  StringRef text(TSNode node) const {
    return source.slice(ts_node_start_byte(node), ts_node_end_byte(node));
  }
  unsigned line(TSNode node) const {
    return firstLine + ts_node_start_point(node).row;
  }

  static StringRef type(TSNode node) {
    return ts_node_is_null(node) ? "" : ts_node_type(node);
  }
  static TSNode field(TSNode node, StringRef name) {
    return ts_node_child_by_field_name(node, name.data(), name.size());
  }

  /// The parser was stopped, and the tree is empty.
  bool timedOut = false;

private:
  StringRef source;
  unsigned firstLine;
  TSTree *tree;
  TSTreeCursor cursor;
};

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_SYNTAX_TREESITTER_H
