//===- TreeSitter.cpp - A C++ face for tree-sitter ------------------------===//

#include "ui-extract/Syntax/TreeSitter.h"

#include <memory>

extern "C" {
const TSLanguage *tree_sitter_html();
const TSLanguage *tree_sitter_javascript();
const TSLanguage *tree_sitter_tsx();
const TSLanguage *tree_sitter_typescript();
}

namespace vetsc::extract {

static const TSLanguage *grammarOf(Language language) {
  switch (language) {
  case Language::Js:
    return tree_sitter_javascript();
  case Language::Ts:
    return tree_sitter_typescript();
  case Language::Tsx:
    return tree_sitter_tsx();
  default:
    return tree_sitter_html();
  }
}

ParseTree::ParseTree(StringRef source, Language language, unsigned firstLine)
    : source(source), firstLine(firstLine) {
  // A template is parsed an attribute at a time, so the parser is kept.
  thread_local std::unique_ptr<TSParser, void (*)(TSParser *)> parser(
      ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), grammarOf(language));
  tree = ts_parser_parse_string(parser.get(), nullptr, source.data(),
                                source.size());
  cursor = ts_tree_cursor_new(root());
}

ParseTree::~ParseTree() {
  ts_tree_cursor_delete(&cursor);
  ts_tree_delete(tree);
}

SmallVector<TSNode, 4> ParseTree::children(TSNode node) {
  SmallVector<TSNode, 4> named;
  if (ts_node_is_null(node))
    return named;
  ts_tree_cursor_reset(&cursor, node);
  for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;
       more = ts_tree_cursor_goto_next_sibling(&cursor)) {
    TSNode child = ts_tree_cursor_current_node(&cursor);
    if (ts_node_is_named(child) &&
        (!ts_node_is_extra(child) || type(child) == "ERROR"))
      named.push_back(child);
  }
  return named;
}

} // namespace vetsc::extract
