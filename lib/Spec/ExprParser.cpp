//===- ExprParser.cpp - parses the expressions of a spec file -------------===//

#include "lib/Spec/ExprParser.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace vetsc;

namespace {

using Kind = Expr::Kind;
using Token = SpecLexer::Kind;

/// Operators bind tighter from left to right.
enum Level { Where, Or, And, Not, Comparison, Sum, Product, Primary };

struct Operator {
  StringLiteral spelling;
  Level level;
  Kind kind;
  bool swapsOperands = false;
};

constexpr Operator operators[] = {
    {"where", Where, Kind::Where},
    {"or", Or, Kind::Or},
    {"and", And, Kind::And},
    {"is", Comparison, Kind::Is},
    {"in", Comparison, Kind::Is},
    {"==", Comparison, Kind::Equal},
    {"!=", Comparison, Kind::NotEqual},
    {"<", Comparison, Kind::Less},
    {"<=", Comparison, Kind::AtMost},
    {">", Comparison, Kind::Less, true},
    {">=", Comparison, Kind::AtMost, true},
    {"+", Sum, Kind::Add},
    {"-", Sum, Kind::Subtract},
    {"*", Product, Kind::Multiply},
    {"/", Product, Kind::Divide},
};

/// Bounds the depth of the tree, and so of every recursion over it.
constexpr unsigned maxDepth = 200;

class ExprParser {
public:
  explicit ExprParser(SpecLexer &lexer) : lexer(lexer) {}

  ExprRef parse(int level = Where) {
    SaveAndRestore outer(depth);
    SpecLocation location = lexer.location();
    ExprRef left = parseOperand(level);
    while (const Operator *op = consumeOperator(level)) {
      deepen();
      ExprRef right = parse(op->level + 1);
      if (op->swapsOperands)
        std::swap(left, right);
      left = make(op->kind, location, {left, right});
    }
    return left;
  }

private:
  static ExprRef make(Kind kind, SpecLocation location,
                      std::vector<ExprRef> operands, std::string text = {}) {
    return std::make_shared<const Expr>(
        Expr{kind, std::move(text), std::move(operands), std::move(location)});
  }

  void deepen() {
    if (++depth > maxDepth)
      lexer.fail(lexer.location(),
                 "an expression may nest at most " + Twine(maxDepth) + " deep");
  }

  const Operator *consumeOperator(int level) {
    for (const Operator &op : operators)
      if (op.level >= level && lexer.consume(op.spelling))
        return &op;
    return nullptr;
  }

  ExprRef parseOperand(int level) {
    deepen();
    SpecLocation location = lexer.location();
    if (level <= Not && lexer.consume("not"))
      return make(Kind::Not, location, {parse(Not)});
    ExprRef subject = parsePrimary();
    while (lexer.consume(".")) {
      deepen();
      subject = make(Kind::Member, location, {subject, parsePrimary()});
    }
    return subject;
  }

  std::vector<ExprRef> parseList(StringRef open, StringRef close) {
    std::vector<ExprRef> items;
    if (!lexer.consume(open) || lexer.consume(close))
      return items;
    do
      items.push_back(parse());
    while (lexer.consume(","));
    lexer.expect(close);
    return items;
  }

  ExprRef parseIf(const SpecLocation &location) {
    ExprRef condition = parse();
    lexer.expect("then");
    ExprRef chosen = parse();
    lexer.expect("else");
    return make(Kind::If, location, {condition, chosen, parse()});
  }

  ExprRef parsePrimary() {
    SpecLocation location = lexer.location();
    if (lexer.consume("if"))
      return parseIf(location);
    if (lexer.at("["))
      return make(Kind::List, location, parseList("[", "]"));
    if (lexer.consume("(")) {
      ExprRef inner = parse();
      lexer.expect(")");
      return inner;
    }
    if (lexer.at(Token::Number))
      return parseNumber(location);
    if (lexer.at(Token::String))
      return make(Kind::String, location, {}, lexer.expect(Token::String, ""));
    if (lexer.at(Token::Variable)) {
      std::string name = lexer.expect(Token::Variable, "");
      return make(Kind::Variable, location, parseList("[", "]"), name);
    }
    std::string name = lexer.expect(Token::Name, "an expression");
    return make(Kind::Name, location, parseList("(", ")"), name);
  }

  ExprRef parseNumber(const SpecLocation &location) {
    constexpr size_t digitsOfLargestWord = 78;
    std::string digits = lexer.expect(Token::Number, "");
    if (digits.size() > digitsOfLargestWord)
      lexer.fail(location, "a number must fit in a word");
    return make(Kind::Number, location, {}, digits);
  }

  SpecLexer &lexer;
  unsigned depth = 0;
};

} // namespace

ExprRef vetsc::parseExpr(SpecLexer &lexer) { return ExprParser(lexer).parse(); }

Expected<ExprRef> vetsc::parseSpecExpression(StringRef text,
                                             StringRef fileName) {
  SpecLexer lexer(text, fileName);
  ExprRef expr = parseExpr(lexer);
  if (!lexer.at(Token::End))
    lexer.failExpecting("the end of the expression");
  if (Error error = lexer.takeError())
    return error;
  return expr;
}
