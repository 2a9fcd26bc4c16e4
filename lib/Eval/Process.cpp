//===- Process.cpp - Running programs, and tasks side by side -------------===//

#include "lib/Eval/Process.h"

#include "lib/Eval/Endpoint.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <mutex>
#include <thread>

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

namespace {
/// A temporary file that takes what a program prints.
struct Capture {
  Capture() {
    sys::fs::createTemporaryFile("vetsc-eval", "txt", path);
    remover.setFile(path);
  }

  std::string read() const {
    auto buffer = MemoryBuffer::getFile(path);
    return buffer ? (*buffer)->getBuffer().str() : "";
  }

  SmallString<64> path;
  FileRemover remover;
};
} // namespace

Expected<ProcessResult> eval::runProcess(const Invocation &invocation) {
  // LLVM's own time limit is an alarm, which threads cannot share, and it would
  // leave the program's children running.
  std::string seconds = utostr(invocation.timeout);
  SmallVector<StringRef> words = {"env", "-C", invocation.folder, "-u",
                                  keyVariable};
  append_range(words, invocation.environment);
  if (invocation.timeout)
    words.append({"timeout", "--kill-after=1", seconds});
  append_range(words, invocation.words);

  Capture output, errors;
  std::string failure;
  int status = sys::ExecuteAndWait(
      "/usr/bin/env", words, std::nullopt,
      {StringRef(invocation.input), output.path.str(), errors.path.str()},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &failure);
  if (status == -1)
    return createStringError("cannot run " + invocation.words.front() + ": " +
                             StringRef(errors.read()).trim() + " (" + failure +
                             ")");
  return ProcessResult{status, output.read(), errors.read()};
}

Error eval::forEachIndex(size_t count, unsigned jobs,
                         function_ref<Error(size_t)> task) {
  std::atomic<size_t> next = 0;
  std::once_flag firstFailure;
  std::optional<std::string> failure;
  auto work = [&] {
    for (size_t index = next++; index < count; index = next++)
      if (Error error = task(index)) {
        next = count;
        std::string message = toString(std::move(error));
        std::call_once(firstFailure, [&] { failure = message; });
      }
  };
  {
    std::vector<std::jthread> threads;
    while (threads.size() < std::min<size_t>(jobs, count))
      threads.emplace_back(work);
  }
  return failure ? createStringError(*failure) : Error::success();
}
