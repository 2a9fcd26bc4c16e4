//===- SpecTest.cpp - Parsing and verifying spec files --------------------===//

#include "lib/Spec/Spec.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace vetsc;
using ::testing::HasSubstr;

/// What is wrong with `text` as a user's spec, or nothing.
static std::string mistakeIn(StringRef text) {
  Spec spec = Spec::builtin();
  if (Error error = spec.parse(text, "f"))
    return toString(std::move(error));
  return toString(spec.verify());
}

/// The tree without its locations.
static std::string shapeOf(const Expr &expr) {
  std::string shape = "(" + utostr(unsigned(expr.kind)) + " " + expr.text;
  for (const ExprRef &operand : expr.operands)
    shape += shapeOf(*operand);
  return shape + ")";
}

static std::string shapeOf(StringRef text) {
  return shapeOf(*cantFail(parseSpecExpression(text, "f")));
}

TEST(Spec, BuiltInModelsVerify) {
  EXPECT_EQ(toString(Spec::builtin().verify()), "");
  EXPECT_NE(Spec::builtin().findRule("auction.cancel.no-bids"), nullptr);
  EXPECT_EQ(Spec::builtin().findRule("auction.cancel"), nullptr);
}

TEST(Spec, OperatorsBindAsDocumented) {
  std::pair<StringRef, StringRef> same[] = {
      {"a + b * c", "a + (b * c)"},
      {"a - b - c", "(a - b) - c"},
      {"a > b", "b < a"},
      {"not a == b and c", "(not (a == b)) and c"},
      {"a or b and c", "a or (b and c)"},
      {"a where b or c", "a where (b or c)"},
      {"a.b.c + d", "((a.b).c) + d"},
      {"if a then b else c or d", "if a then b else (c or d)"}};
  for (auto [bare, bracketed] : same)
    EXPECT_EQ(shapeOf(bare), shapeOf(bracketed)) << bare.str();
  EXPECT_NE(shapeOf("a-b"), shapeOf("a - b"));
}

TEST(Spec, MistakesAreLocated) {
  std::pair<StringRef, StringRef> mistakes[] = {
      {"let a = 1", "f:1:1: expected 'model' and its name first, found 'let'"},
      {"model m\nlet a =",
       "f:2:8: expected an expression, found the end of the file"},
      {"model m\nlet a = (1\nlet b = 2", "f:3:1: expected ')', found 'let'"},
      {"model m\nlet a = 1 & 2", "f:2:11: unexpected '&'"},
      {"model m\nwords a: \"b\n",
       "f:2:10: the string must end on the line where it starts"},
      {"model m\nlet a = 1\nrole a = 2",
       "f:3:6: 'a' is already declared in model 'm'"},
      {"model m\nlet a = calller",
       "f:2:9: unknown name 'calller'; did you mean 'caller'?"},
      {"model m\nlet a = sent", "f:2:9: 'sent' takes 1 argument, not 0"},
      {"model m\nlet a = b\nlet b = a",
       "f:2:5: 'a' must not be defined by itself"},
      {"model m\nlet a = @var0",
       "f:2:9: a spec must not name a contract's variable"},
      {"model m\nlet a = auction.vote",
       "f:2:17: expected an action of model 'auction'"},
      {"model m\nghost g per day = 0 then g",
       "f:2:13: expected 'lot' or 'epoch' after 'per'"},
      {"model m\nrule a.b grave",
       "f:2:10: expected a severity (high, medium or low)"},
      {"model m\nrule a.b low holds \"\" never true says \"\"",
       "f:2:6: model 'm' has no action 'a'"},
      {"model auction\nrule bid.higher low",
       "f:2:6: 'bid.higher' is already declared in model 'auction'"}};
  for (auto [text, message] : mistakes)
    EXPECT_EQ(mistakeIn(text), message.str());
}

TEST(Spec, ReadsFilesAsEditorsSaveThem) {
  EXPECT_EQ(
      mistakeIn("\xEF\xBB\xBFmodel m\r\n\t# é\r\nwords a: \"é\",\r\nlet b = 1"),
      "");
  EXPECT_EQ(mistakeIn(""), "");
}

TEST(Spec, RefusesDeepNesting) {
  for (StringRef level : {"(", "not ", "1 + ", "it.", "["}) {
    std::string text = "model m let a = ";
    for (unsigned i = 0; i < 100'000; ++i)
      text += level;
    EXPECT_THAT(mistakeIn(text + "1"), HasSubstr("may nest at most"));
  }
}

TEST(Spec, RefusesLongChainsOfDefinitions) {
  std::vector<std::string> lines = {"let a0 = 1"};
  for (unsigned i = 0; i < 600; ++i)
    lines.push_back("let a" + utostr(i + 1) + " = a" + utostr(i));
  for (const std::string &text : {join(lines, " "), join(reverse(lines), " ")})
    EXPECT_THAT(mistakeIn("model m " + text), HasSubstr("may nest at most"));
}
