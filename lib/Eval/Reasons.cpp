//===- Reasons.cpp - Whether a detector's reason is the labelled one ------===//

#include "lib/Eval/Reasons.h"

#include "lib/Eval/Answer.h"
#include "lib/Eval/Prompts.h"
#include "llvm/ADT/StringExtras.h"

#include <numeric>

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

/// The thresholds of Ullah et al., arXiv 2312.12575.
constexpr double leastRouge = 0.34, leastCosine = 0.84;

static std::vector<std::string> sortedWords(StringRef text) {
  auto isLetter = [](char c) { return isAlnum(c) || !isASCII(c); };
  std::vector<std::string> words;
  while (!(text = text.drop_until(isLetter)).empty()) {
    words.push_back(text.take_while(isLetter).lower());
    text = text.drop_while(isLetter);
  }
  sort(words);
  return words;
}

double eval::rouge1(StringRef a, StringRef b) {
  std::vector<std::string> first = sortedWords(a), second = sortedWords(b),
                           shared;
  std::ranges::set_intersection(first, second, std::back_inserter(shared));
  return shared.empty() ? 0
                        : 2.0 * shared.size() / (first.size() + second.size());
}

double eval::cosine(ArrayRef<double> a, ArrayRef<double> b) {
  auto dot = [](ArrayRef<double> x, ArrayRef<double> y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
  };
  double lengths = std::sqrt(dot(a, a) * dot(b, b));
  return a.size() == b.size() && lengths > 0 ? dot(a, b) / lengths : 0;
}

Expected<bool> ReasonJudge::isFaithful(StringRef reason,
                                       StringRef label) const {
  bool byWords = rouge1(reason, label) >= leastRouge;
  if (!endpoint || reason.empty())
    return byWords;

  std::vector<double> given, expected;
  if (Error error = endpoint->embed(embeddingModel, reason).moveInto(given))
    return error;
  if (Error error = endpoint->embed(embeddingModel, label).moveInto(expected))
    return error;
  // The third vote matters only in a tie.
  if (byWords == (cosine(given, expected) >= leastCosine))
    return byWords;

  Message question{"user", fillIn(prompt, {{"label", label.str()},
                                           {"reason", reason.str()}})};
  Expected<std::string> reply =
      endpoint->chat(judgeModel, question, /*temperature=*/std::nullopt);
  if (!reply)
    return reply.takeError();
  return Answer::parse(*reply).verdict == Verdict::Yes;
}
