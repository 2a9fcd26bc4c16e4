//===- WorkersTest.cpp - A job's end costs that job only ------------------===//

#include "lib/Batch/Workers.h"

#include <gmock/gmock.h>
#include <unistd.h>

using namespace llvm;
using namespace vetsc;
using Ending = Workers::Ending;

TEST(Workers, EachEndingIsToldApart) {
  Workers workers({.seconds = 2});
  cantFail(workers.start(0, []() -> std::string { std::abort(); }));
  cantFail(workers.start(1, [] { return std::to_string(pause()); }));
  cantFail(workers.start(2, []() -> std::string { _exit(7); }));
  // More than a pipe would hold.
  cantFail(workers.start(3, [] { return std::string(1 << 20, 'x'); }));

  std::map<size_t, Workers::Result> results;
  while (workers.running()) {
    Workers::Result result = cantFail(workers.wait());
    results[result.ticket] = result;
  }
  EXPECT_EQ(results[0].ending, Ending::Crashed);
  EXPECT_EQ(results[0].text, "aborted");
  EXPECT_EQ(results[1].ending, Ending::OutOfTime);
  EXPECT_EQ(results[2].text, "exit status 7");
  EXPECT_EQ(results[3].ending, Ending::Returned);
  EXPECT_EQ(results[3].text.size(), 1U << 20);
}
