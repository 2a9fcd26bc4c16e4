//===- Command.cpp - What the subcommands share ---------------------------===//

#include "tools/vetsc/Command.h"

#include "lib/Input/Text.h"
#include "lib/Report/Escape.h"
#include "passes/Pipeline.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace vetsc;

Command::Command(StringRef name, StringRef summary, StringRef examples,
                 Runner run)
    : SubCommand(name, summary), examples(examples), run(run) {
  all().push_back(this);
}

std::vector<Command *> &Command::all() {
  static std::vector<Command *> commands;
  return commands;
}

cl::OptionCategory &vetsc::flagCategory() {
  static cl::OptionCategory category("Options");
  return category;
}

void vetsc::warn(const Twine &message) {
  WithColor::warning() << printable(message.str()) << '\n';
}

InputFlags::InputFlags(Command &command)
    : paths(cl::Positional, cl::desc("<hex file, artifact, folder or ->..."),
            cl::sub(command), cl::cat(flagCategory())),
      contracts("contract", cl::value_desc("name"), cl::CommaSeparated,
                cl::desc("Take only the contracts with these names"),
                cl::sub(command), cl::cat(flagCategory())),
      excludes("exclude", cl::value_desc("glob"),
               cl::desc("Leave out the artifacts and sources that match"),
               cl::sub(command), cl::cat(flagCategory())) {}

Expected<Inputs> InputFlags::read(ArrayRef<std::string> files,
                                  bool mergeCopies) const {
  if (files.empty())
    return createStringError(
        "no input: name a hex file, an artifact or a project folder");
  Expected<Inputs> inputs =
      readInputs(files, {{contracts.begin(), contracts.end()},
                         {excludes.begin(), excludes.end()},
                         mergeCopies});
  if (inputs)
    for (const std::string &warning :
         concat<std::string>(inputs->unreadable, inputs->warnings))
      warn(warning);
  return inputs;
}

OutputFlag::OutputFlag(Command &command)
    : path("o", cl::value_desc("file"), cl::init("-"),
           cl::desc("Write to this file instead of standard output"),
           cl::sub(command), cl::cat(flagCategory())) {}

Error OutputFlag::spare(const Inputs &inputs) const {
  if (!isStream(path))
    for (const Artifact &artifact : inputs.artifacts)
      for (const std::string &input : artifact.paths)
        if (sys::fs::equivalent(input, path))
          return fileError(path,
                           "is an input, and the report would replace it");
  return Error::success();
}

Error OutputFlag::write(Printer print) const { return writeFile(path, print); }

ThreadsFlag::ThreadsFlag(Command &command)
    : threads("threads", cl::value_desc("n"),
              cl::desc("Cores to use (default: all)"), cl::sub(command),
              cl::cat(flagCategory())) {}

unsigned ThreadsFlag::count() const {
  constexpr unsigned maxThreads = 1024;
  return hardware_concurrency(std::min(threads.getValue(), maxThreads))
      .compute_thread_count();
}

Session::Session(unsigned threads)
    : pool(hardware_concurrency(threads)),
      mlirContext(mlir::MLIRContext::Threading::DISABLED) {
  mlir::DialectRegistry registry;
  registerDialects(registry);
  mlirContext.appendDialectRegistry(registry);
  mlirContext.loadAllAvailableDialects();
  mlirContext.printOpOnDiagnostic(false);
  if (threads > 1)
    mlirContext.setThreadPool(pool);
}
