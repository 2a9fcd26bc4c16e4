//===- Lexer.cpp - the tokens of a spec file ------------------------------===//

#include "lib/Spec/Lexer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace vetsc;

static constexpr StringLiteral keywords[] = {
    "strictly", "action", "and",  "applies", "by",        "else",     "ghost",
    "hint",     "holds",  "if",   "in",      "is",        "let",      "lots",
    "model",    "never",  "not",  "nothing", "or",        "per",      "renewed",
    "role",     "rule",   "says", "then",    "undecided", "unproved", "assumes",
    "when",     "where",  "words"};

static bool isNameCharacter(char c) { return isAlnum(c) || c == '_'; }

/// The length of the name that `text` starts with. `joiner` belongs to it only
/// between two of its characters.
static size_t nameLength(StringRef text, char joiner) {
  size_t size = 0;
  while (size < text.size() &&
         (isNameCharacter(text[size]) ||
          (text[size] == joiner && size + 1 < text.size() &&
           isNameCharacter(text[size + 1]))))
    ++size;
  return size;
}

SpecLexer::SpecLexer(StringRef text, StringRef fileName) : rest(text) {
  rest.consume_front("\xEF\xBB\xBF");
  lineStart = rest.data();
  start.file = std::make_shared<const std::string>(fileName);
  start.line = 1;
  advance();
}

void SpecLexer::skipBlanks() {
  while (!rest.empty() && (isSpace(rest.front()) || rest.front() == '#')) {
    if (rest.front() == '\n') {
      ++start.line;
      lineStart = rest.data() + 1;
    }
    rest = rest.substr(rest.front() == '#' ? rest.find('\n') : 1);
  }
}

void SpecLexer::take(Kind taken, size_t size) {
  kind = taken;
  token = rest.take_front(size);
  rest = rest.drop_front(size);
}

void SpecLexer::advance() {
  skipBlanks();
  start.column = rest.data() - lineStart + 1;
  if (rest.empty())
    return take(Kind::End, 0);
  char first = rest.front();
  if (isDigit(first))
    return take(Kind::Number, rest.take_while(isDigit).size());
  if (isNameCharacter(first)) {
    take(Kind::Name, nameLength(rest, '-'));
    if (is_contained(keywords, token))
      kind = Kind::Keyword;
    return;
  }
  if (rest.consume_front("@"))
    return take(Kind::Variable, nameLength(rest, '.'));
  if (rest.consume_front("\"")) {
    take(Kind::String,
         rest.take_until([](char c) { return c == '"' || c == '\n'; }).size());
    if (!rest.consume_front("\""))
      fail(start, "the string must end on the line where it starts");
    return;
  }
  if (StringRef("=!<>").contains(first) && rest.substr(1).starts_with("="))
    return take(Kind::Punctuation, 2);
  if (StringRef("()[],.:=<>+-*/").contains(first))
    return take(Kind::Punctuation, 1);
  fail(start, isPrint(first) ? "unexpected '" + Twine(first) + "'"
                             : "unexpected byte; a spec file must be UTF-8, "
                               "and ASCII outside strings and comments");
}

bool SpecLexer::consume(StringRef wanted) {
  if (!at(wanted))
    return false;
  advance();
  return true;
}

void SpecLexer::expect(StringRef wanted) {
  if (!consume(wanted))
    failExpecting("'" + wanted + "'");
}

std::string SpecLexer::expect(Kind wanted, StringRef what) {
  if (!at(wanted)) {
    failExpecting(what);
    return {};
  }
  std::string text = token.str();
  advance();
  return text;
}

void SpecLexer::fail(const SpecLocation &where, const Twine &message) {
  if (errorMessage.empty()) {
    errorLocation = where;
    errorMessage = message.str();
  }
  rest = rest.drop_front(rest.size());
  kind = Kind::End;
}

void SpecLexer::failExpecting(const Twine &what) {
  std::string found = at(Kind::End)      ? "the end of the file"
                      : at(Kind::String) ? "a string"
                                         : "'" + token.str() + "'";
  fail(start, "expected " + what + ", found " + found);
}

Error SpecLexer::takeError() {
  if (errorMessage.empty())
    return Error::success();
  return errorLocation.error(errorMessage);
}
