//===- DifferentialTest.cpp - our EVM against ethereumjs ------------------===//

#include "lib/Witness/Replayer.h"
#include "test/unit/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace vetsc;

static std::string describeLogs(const Receipt &receipt) {
  std::vector<std::string> parts;
  for (const LogRecord &log : receipt.logs) {
    parts.push_back(log.account.toHex(40));
    for (const Word &topic : log.topics)
      parts.push_back(topic.toHex(64));
    parts.push_back(toHexText(log.data));
  }
  return join(parts, " ");
}

/// Replays one case, and returns how many of its transactions succeeded.
static unsigned expectSameRun(StringRef line) {
  json::Value value = cantFail(json::parse(line));
  const json::Object &seen = *value.getAsObject();
  StringRef text = *seen.getString("witness");
  SCOPED_TRACE(text.str());
  auto trace = replay({}, cantFail(Witness::fromJson(text)));
  if (!trace) {
    ADD_FAILURE() << toString(trace.takeError());
    return 0;
  }
  unsigned successes = 0;
  for (auto [step, gas, logs] : zip_equal(
           drop_begin(*trace), *seen.getArray("gas"), *seen.getArray("logs"))) {
    EXPECT_EQ(step.receipt.gasUsed, *gas.getAsUINT64());
    EXPECT_EQ(describeLogs(step.receipt), logs.getAsString()->str());
    successes += step.receipt.succeeded();
  }
  return successes;
}

TEST(Differential, RandomProgramsRunAsOnEthereumJs) {
  constexpr unsigned count = 600;
  std::string script = test::sourcePath("test/unit/Witness/random-runs.mjs");
  std::string runs = test::buildPath("test/random-runs.jsonl");
  sys::fs::remove(runs);
  ASSERT_EQ(0, sys::ExecuteAndWait(script, {script, "1", utostr(count)},
                                   std::nullopt, {std::nullopt, runs, {}}));

  auto buffer = MemoryBuffer::getFile(runs);
  SmallVector<StringRef> lines;
  (*buffer)->getBuffer().split(lines, '\n', -1, /*KeepEmpty=*/false);
  ASSERT_EQ(lines.size(), count);
  unsigned successes = 0;
  for (StringRef line : lines)
    successes += expectSameRun(line);
  // Programs that all failed at once would agree and show nothing.
  EXPECT_GT(successes, count);
}
