//===- Prompts.h - The ways of asking a language model --------------------===//

#ifndef VETSC_LIB_EVAL_PROMPTS_H
#define VETSC_LIB_EVAL_PROMPTS_H

#include "lib/Eval/Endpoint.h"
#include "lib/Eval/Suite.h"
#include "llvm/ADT/StringMap.h"

namespace vetsc::eval {

/// The model replies to each turn, and its last reply is the answer.
struct Conversation {
  std::vector<Message> opening;
  std::vector<std::string> turns;
};

/// A design of prompt. Its texts are templates with fields such as `{code}`.
struct Prompt {
  std::string name;
  std::string system;
  std::vector<std::string> turns;
  /// The model's side of a worked example. If there is one, a faulty and a
  /// patched case from another pair are shown first.
  std::string example;

  Conversation render(const Suite &suite, const Pair &pair,
                      llvm::StringRef code) const;
};

struct PromptSet {
  std::vector<Prompt> prompts;
  /// Asks whether `{reason}` agrees with `{label}`.
  std::string judge;

  static llvm::Expected<PromptSet> load(llvm::StringRef path);
};

/// Replaces each `{name}` that `fields` has, in one pass: braces in a value,
/// such as source code, stay as they are.
std::string fillIn(llvm::StringRef text,
                   const llvm::StringMap<std::string> &fields);

} // namespace vetsc::eval

#endif // VETSC_LIB_EVAL_PROMPTS_H
