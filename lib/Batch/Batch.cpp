//===- Batch.cpp - Vetting a list of contracts on all cores ---------------===//

#include "lib/Batch/Batch.h"

#include "lib/Batch/Journal.h"
#include "lib/Batch/Request.h"
#include "lib/Input/Json.h"
#include "lib/Report/Escape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <cstdio>
#include <deque>

using namespace llvm;
using namespace vetsc;

static std::string jsonString(StringRef text) {
  return formatv("{0}", json::Value(printable(text)));
}

// An answer is the part of an output line that follows its id.

static std::string failure(StringRef status, const Twine &cause) {
  return formatv(R"("status":"{0}","error":{1})", status,
                 jsonString(cause.str()));
}

static std::string answer(const Inputs &inputs, Vetter vet) {
  std::string report;
  raw_string_ostream os(report);
  Expected<ExitStatus> status = vet(inputs, os);
  if (!status)
    return failure("error", toString(status.takeError()));
  return formatv(R"("status":"{0}","report":{1})",
                 *status == ExitStatus::Clean       ? "clean"
                 : *status == ExitStatus::Violation ? "violated"
                                                    : "incomplete",
                 report);
}

static std::string answer(const Workers::Result &result, WorkerLimits limits) {
  switch (result.ending) {
  case Workers::Ending::Returned:
    return result.text;
  case Workers::Ending::OutOfTime:
    return failure("timeout", "stopped after " + Twine(limits.seconds) + " s");
  case Workers::Ending::OutOfMemory:
    return failure("out-of-memory",
                   "stopped at " + Twine(limits.mebibytes) + " MiB");
  case Workers::Ending::Crashed:
    return failure("crashed", result.text);
  }
  llvm_unreachable("unknown ending");
}

namespace {
/// The answers so far, in a temporary file: those of a whole chain would not
/// fit in memory.
class AnswerStore {
public:
  size_t reserve() {
    spans.emplace_back();
    return spans.size() - 1;
  }
  bool has(size_t ticket) const { return spans[ticket].second; }

  Error put(size_t ticket, StringRef text) {
    if (!file || fseek(file.get(), 0, SEEK_END))
      return errorCodeToError(errnoAsErrorCode());
    spans[ticket] = {ftell(file.get()), text.size()};
    if (!fwrite(text.data(), text.size(), 1, file.get()) || fflush(file.get()))
      return errorCodeToError(errnoAsErrorCode());
    return Error::success();
  }

  Expected<std::string> get(size_t ticket) {
    auto [offset, size] = spans[ticket];
    std::string text(size, '\0');
    if (fseek(file.get(), offset, SEEK_SET) ||
        !fread(text.data(), size, 1, file.get()))
      return errorCodeToError(errnoAsErrorCode());
    return text;
  }

private:
  std::unique_ptr<FILE, int (*)(FILE *)> file{tmpfile(), fclose};
  std::vector<std::pair<long, size_t>> spans;
};

class Batch {
public:
  Batch(StringRef text, const BatchOptions &options, Vetter vet);

  Expected<ExitStatus> run();

private:
  Error skipAnswered(StringRef output);
  Error start(StringRef line);
  Error finishOne();
  Error writeReady(Journal &journal);
  void count(StringRef output);
  void showProgress() const;

  const BatchOptions &options;
  Vetter vet;
  std::vector<StringRef> lines;
  Workers workers;
  AnswerStore answers;
  DenseMap<Word, size_t> ticketOfDigest;
  /// The id and the ticket of each line that is started and not yet written.
  std::deque<std::pair<std::string, size_t>> pending;
  size_t written = 0;
  size_t clean = 0;
  size_t violated = 0;
};
} // namespace

Batch::Batch(StringRef text, const BatchOptions &options, Vetter vet)
    : options(options), vet(vet), workers(options.limits) {
  SmallVector<StringRef> parts;
  SplitString(text, parts, "\r\n");
  for (StringRef line : parts)
    if (!line.trim().empty())
      lines.push_back(line.trim());
}

void Batch::count(StringRef output) {
  StringRef status = output.split(R"(,"status":")").second.split('"').first;
  ++written;
  clean += status == "clean";
  violated += status == "violated";
}

Error Batch::skipAnswered(StringRef output) {
  if (written == lines.size() ||
      JsonDocument::parseIfValid(output).root()["id"].string() !=
          printable(Request::parse(lines[written]).id))
    return createStringError("line " + Twine(written + 1) +
                             " answers another input; run without --resume");
  count(output);
  return Error::success();
}

Error Batch::start(StringRef line) {
  Request request = Request::parse(line);
  Expected<Inputs> inputs = request.load(options.rpcUrl);
  if (!inputs) {
    pending.emplace_back(request.id, answers.reserve());
    return answers.put(pending.back().second,
                       failure("error", toString(inputs.takeError())));
  }
  auto [entry, isNew] = ticketOfDigest.try_emplace(digestOf(*inputs));
  if (isNew)
    entry->second = answers.reserve();
  pending.emplace_back(request.id, entry->second);
  if (!isNew)
    return Error::success();
  return workers.start(entry->second, [&] { return answer(*inputs, vet); });
}

Error Batch::finishOne() {
  Expected<Workers::Result> result = workers.wait();
  if (!result)
    return result.takeError();
  return answers.put(result->ticket, answer(*result, options.limits));
}

Error Batch::writeReady(Journal &journal) {
  for (; !pending.empty() && answers.has(pending.front().second);
       pending.pop_front()) {
    Expected<std::string> text = answers.get(pending.front().second);
    if (!text)
      return text.takeError();
    std::string output =
        R"({"id":)" + jsonString(pending.front().first) + "," + *text + "}";
    if (Error error = journal.append(output))
      return error;
    count(output);
    showProgress();
  }
  return Error::success();
}

void Batch::showProgress() const {
  constexpr size_t width = 30;
  if (!errs().is_displayed() ||
      (options.output == "-" && outs().is_displayed()))
    return;
  size_t filled = width * written / lines.size();
  errs() << formatv("\r[{0}{1}] {2}/{3}, {4} with a violation",
                    std::string(filled, '#'), std::string(width - filled, ' '),
                    written, lines.size(), violated)
         << (written == lines.size() ? "\n" : "");
}

Expected<ExitStatus> Batch::run() {
  auto skip = [&](StringRef output) { return skipAnswered(output); };
  Expected<Journal> journal = Journal::open(
      options.output, options.resume ? Journal::Visitor(skip) : nullptr);
  if (!journal)
    return journal.takeError();

  while (written < lines.size()) {
    size_t next = written + pending.size();
    bool canStart = next < lines.size() && workers.running() < options.workers;
    if (Error error = canStart ? start(lines[next]) : finishOne())
      return error;
    if (Error error = writeReady(*journal))
      return error;
  }
  if (Error error = journal->commit())
    return error;
  return violated           ? ExitStatus::Violation
         : clean == written ? ExitStatus::Clean
                            : ExitStatus::Incomplete;
}

Expected<ExitStatus> vetsc::runBatch(StringRef text,
                                     const BatchOptions &options, Vetter vet) {
  return Batch(text, options, vet).run();
}
