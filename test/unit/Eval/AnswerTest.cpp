//===- AnswerTest.cpp - Reading replies, and judging reasons --------------===//

#include "lib/Eval/Answer.h"
#include "lib/Eval/Reasons.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace vetsc::eval;

TEST(Answer, ReadsVerdicts) {
  std::pair<const char *, StringRef> replies[] = {
      {"yes", "yes"},
      {"No.\n", "no"},
      {"**Yes**, the seller can bid.", "yes"},
      {"No guard is there.\nVerdict: yes", "yes"},
      {"4. **Final verdict:**\n\nNO", "no"},
      {"Verdict: no\r\nOn reflection:\r\nVerdict: yes\r\n", "yes"},
      {"<think>Verdict: yes</think>\nno", "no"},
      {"No idea.", "n/a"},
      {"Nothing", "n/a"},
      {"Verdict: yes or no", "n/a"},
      {"Verdict: yes/no", "n/a"},
      {"Yes, I will look.\nVerdict: n/a", "n/a"},
      {"", "n/a"}};
  for (auto [reply, verdict] : replies)
    EXPECT_EQ(nameOf(Answer::parse(reply).verdict), verdict) << reply;
}

TEST(Answer, ReadsReasons) {
  EXPECT_EQ(Answer::parse("Hm.\nReason: no\nguard\nVerdict: yes").reason,
            "no\nguard");
  EXPECT_EQ(Answer::parse("Verdict: yes\n**Reason**: no guard\n\nBye").reason,
            "no guard");
  EXPECT_EQ(Answer::parse("Yes: no guard\n").reason, "Yes: no guard");
}

TEST(Reasons, RougeCountsEachWordOnce) {
  EXPECT_DOUBLE_EQ(rouge1("The bid, the LOT.", "the lot the bid"), 1);
  EXPECT_DOUBLE_EQ(rouge1("the the the", "the lot"), 0.4);
  EXPECT_DOUBLE_EQ(rouge1("", ""), 0);
}

TEST(Reasons, Cosine) {
  EXPECT_DOUBLE_EQ(cosine({3, 4}, {4, 3}), 0.96);
  EXPECT_DOUBLE_EQ(cosine({0, 0}, {1, 0}), 0);
}

/// Only the options are checked: no request is made.
TEST(Endpoint, SendsNoKeyInTheClear) {
  auto accepts = [](const char *url, const char *key) {
    return !errorToBool(
        Endpoint::create({url, key, ::testing::TempDir()}).takeError());
  };
  EXPECT_TRUE(accepts("https://example.invalid/v1", "key"));
  EXPECT_TRUE(accepts("http://localhost:8080/v1", "key"));
  EXPECT_TRUE(accepts("http://example.invalid/v1", ""));
  EXPECT_FALSE(accepts("http://example.invalid/v1", "key"));
  EXPECT_FALSE(accepts("http://localhost.example.invalid/v1", "key"));
  EXPECT_FALSE(accepts("http://localhost:1@example.invalid/v1", "key"));
  EXPECT_FALSE(accepts("https://example.invalid/v1", "key\r\nX: y"));
}
