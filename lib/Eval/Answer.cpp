//===- Answer.cpp - What a detector says about a sample -------------------===//

#include "lib/Eval/Answer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

/// White space, and what Markdown puts around a label.
constexpr StringLiteral decoration = " \t\r\n*_#>`\"'";

StringRef eval::nameOf(Verdict verdict) {
  constexpr StringLiteral names[] = {"yes", "no", "n/a"};
  return names[unsigned(verdict)];
}

/// What follows the last line's start that reads "LABEL:".
static std::optional<StringRef> findLabelled(StringRef reply, StringRef label) {
  std::optional<StringRef> found;
  for (StringRef line : split(reply, '\n')) {
    line = line.ltrim((decoration + "-.0123456789").str());
    line.consume_front_insensitive("final ");
    if (!line.consume_front_insensitive(label))
      continue;
    line = line.ltrim(decoration);
    if (line.consume_front(":"))
      found = reply.substr(line.data() - reply.data()).ltrim(decoration);
  }
  return found;
}

/// "No idea" and "yes or no" are not answers, so the word must end its clause.
static Verdict readVerdict(StringRef text) {
  StringRef word = text.take_while(isAlpha);
  StringRef rest = text.drop_front(word.size()).ltrim(" \t*_`\"'");
  if (!rest.empty() && (isAlpha(rest.front()) || rest.front() == '/'))
    return Verdict::NotAnswered;
  return word.equals_insensitive("yes")  ? Verdict::Yes
         : word.equals_insensitive("no") ? Verdict::No
                                         : Verdict::NotAnswered;
}

Answer Answer::parse(StringRef reply) {
  uint64_t fingerprint = xxh3_64bits(reply);
  // Reasoning models think aloud first.
  if (reply.contains("</think>"))
    reply = reply.rsplit("</think>").second;
  reply = reply.ltrim(decoration).rtrim();

  StringRef reason = reply;
  if (std::optional<StringRef> labelled = findLabelled(reply, "reason"))
    reason = labelled->split("\n\n").first;
  if (std::optional<StringRef> verdict = findLabelled(reason, "verdict"))
    if (StringRef before = reason.drop_back(verdict->size());
        before.contains('\n'))
      reason = before.rsplit('\n').first;
  return {readVerdict(findLabelled(reply, "verdict").value_or(reply)),
          reason.trim().str(), fingerprint};
}
