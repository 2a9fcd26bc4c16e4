//===- TreeSitter.cpp - A C++ face for tree-sitter ------------------------===//

#include "ui-extract/Syntax/TreeSitter.h"

#include "llvm/ADT/StringExtras.h"

#include <array>
#include <memory>
#include <mutex>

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

/// The grammars reject a bare `&` in JSX, and the older `assert` of an import.
/// Each is replaced by something of the same length that parses alike.
static std::string patched(StringRef source) {
  std::string text = source.str();
  for (size_t at = source.find('&'); at != StringRef::npos;
       at = source.find('&', at + 1)) {
    StringRef name =
        source.substr(at + 1, 12).ltrim('#').take_while(llvm::isAlnum);
    if (source.substr(at).starts_with("&&"))
      ++at;
    else if (name.empty() ||
             !source.substr(name.end() - source.begin()).starts_with(";"))
      text[at] = '|';
  }
  for (size_t at = 0; (at = source.find(" assert {", at)) != StringRef::npos;
       ++at)
    text.replace(at, 7, " with  ");
  return text;
}

// Tree-sitter 0.20 counts a node's children in 16 bits, and frees a wrong
// address after a syntax error that spans more. So each block is marked with
// its own address, and only marked blocks are freed.
using Mark = std::array<void *, 2>;

static void *marked(void *block) {
  if (!block)
    llvm::report_bad_alloc_error("the parser is out of memory");
  *static_cast<void **>(block) = block;
  return static_cast<Mark *>(block) + 1;
}

static void *blockOf(void *data) {
  Mark *mark = data ? static_cast<Mark *>(data) - 1 : nullptr;
  if (!mark || mark->front() != mark)
    return nullptr;
  mark->front() = nullptr;
  return mark;
}

static TSParser *newParser() {
  static std::once_flag once;
  std::call_once(once, [] {
    ts_set_allocator(
        [](size_t size) { return marked(malloc(sizeof(Mark) + size)); },
        [](size_t count, size_t size) {
          return marked(calloc(1, sizeof(Mark) + count * size));
        },
        [](void *data, size_t size) {
          return marked(realloc(blockOf(data), sizeof(Mark) + size));
        },
        [](void *data) { free(blockOf(data)); });
  });
  return ts_parser_new();
}

ParseTree::ParseTree(StringRef source, Language language, unsigned firstLine)
    : source(source), firstLine(firstLine) {
  // A template is parsed an attribute at a time, so the parser is kept.
  thread_local std::unique_ptr<TSParser, void (*)(TSParser *)> parser(
      newParser(), ts_parser_delete);
  ts_parser_set_language(parser.get(), grammarOf(language));
  // Recovering from an error at every token takes quadratic time.
  ts_parser_set_timeout_micros(parser.get(), 5'000'000 + 3 * source.size());
  std::string text =
      language == Language::Page ? source.str() : patched(source);
  tree =
      ts_parser_parse_string(parser.get(), nullptr, text.data(), text.size());
  if (!tree) {
    timedOut = true;
    ts_parser_reset(parser.get());
    tree = ts_parser_parse_string(parser.get(), nullptr, "", 0);
  }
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
