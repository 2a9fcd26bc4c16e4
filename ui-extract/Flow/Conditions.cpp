//===- Conditions.cpp - Decides branches by what callers pass -------------===//

#include "ui-extract/Flow/Evaluator.h"

namespace vetsc::extract {

/// A literal's own spelling, if every value is one. A variable that is assigned
/// again has several; one that the user fills in is not known.
static std::optional<SmallVector<StringRef>> constantsOf(const Values &values) {
  SmallVector<StringRef> texts;
  for (const Value &value : values) {
    if (!value.is(Sort::Constant) || value.guessed)
      return std::nullopt;
    texts.push_back(value.text);
  }
  return texts.empty() ? std::nullopt : std::optional(texts);
}

/// Only what a caller passes is trusted to decide a branch: other variables
/// change in ways that are not all seen, such as `count++` and `v-model`.
static bool isPassed(const Program &program, const Node *node) {
  while (node->is(Kind::Member) && node->text != "props")
    node = node->kids[0];
  if (!node->is(Kind::Name))
    return node->is(Kind::Member);
  const Binding *binding = program.bindingOf(node);
  if (!binding || binding->targets.size() != 1)
    return false;
  const Node *definition = definitionOf(binding->targets[0]);
  return definition->is(Kind::Array) ||
         (definition->kid(1) && definition->kids[1]->lastName() == "props");
}

std::optional<bool> Evaluator::equal(Term left, Term right) {
  if (!isPassed(program, left.node) && !isPassed(program, right.node))
    return std::nullopt;
  auto lefts = constantsOf(eval(left)), rights = constantsOf(eval(right));
  if (!lefts || !rights)
    return std::nullopt;
  if (llvm::none_of(
          *lefts, [&](StringRef text) { return is_contained(*rights, text); }))
    return false;
  return lefts->size() + rights->size() == 2 ? std::optional(true)
                                             : std::nullopt;
}

std::optional<bool> Evaluator::truth(const Node *condition, const Frame *env) {
  auto negate = [](std::optional<bool> value) {
    return value ? !*value : value;
  };
  if (condition->is(Kind::Unary, "!"))
    return negate(truth(condition->kids[0], env));
  if (condition->is(Kind::Binary)) {
    Term left{condition->kids[0], env}, right{condition->kids[1], env};
    if (condition->text.starts_with("=="))
      return equal(left, right);
    if (condition->text.starts_with("!="))
      return negate(equal(left, right));
    bool decisive = condition->text == "||";
    if (!decisive && condition->text != "&&")
      return std::nullopt;
    auto first = truth(left.node, env), second = truth(right.node, env);
    return first == decisive || second == decisive ? decisive
           : first && second                       ? first
                                                   : std::nullopt;
  }
  if (!isPassed(program, condition))
    return std::nullopt;
  auto texts = constantsOf(eval(condition, env));
  if (!texts || texts->size() != 1)
    return std::nullopt;
  // A member that starts out empty or false is often changed unseen.
  bool value = !llvm::is_contained({"", "0", "false", "null", "undefined"},
                                   texts->front());
  return value || condition->is(Kind::Name) ? std::optional(value)
                                            : std::nullopt;
}

} // namespace vetsc::extract
