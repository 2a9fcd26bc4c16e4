//===- Main.cpp - Picks the subcommand ------------------------------------===//

#include "lib/Report/Escape.h"
#include "lib/Report/Version.h"
#include "tools/vetsc/Command.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace vetsc;

constexpr StringLiteral overview =
    "vets the business logic of a DApp from its bytecode and its front end\n";

constexpr StringRef generalExamples = R"(
  vetsc check .                  vet the project in this folder
  vetsc inspect code.hex         see its functions, storage and business logic
  vetsc rules auction.cancel.no-bids
)";

static Command *findCommand(StringRef name) {
  for (Command *command : Command::all())
    if (command->getName() == name)
      return command;
  return nullptr;
}

[[noreturn]] static void stopOutOfMemory(void *, const char *, bool) {
  errs() << "error: out of memory, so nothing is reported\n";
  std::_Exit(int(ExitStatus::Incomplete));
}

/// A node's URL may hold a key, and a crash report repeats the command line.
static void hideUrls(MutableArrayRef<char *> arguments) {
  bool isUrl = false;
  for (char *argument : arguments) {
    StringRef text = argument;
    auto [flag, value] = text.ltrim('-').split('=');
    bool isFlag = text.starts_with("-") && flag == "rpc";
    size_t secret = isUrl ? text.size() : isFlag ? value.size() : 0;
    std::fill_n(argument + text.size() - secret, secret, '*');
    isUrl = isFlag && value.empty();
  }
}

int main(int argc, char **argv) {
  // A closed pipe ends vetsc as it ends other commands: silently, by SIGPIPE.
  InitLLVM init(argc, argv, /*InstallPipeSignalExitHandler=*/false);
  install_bad_alloc_error_handler(stopOutOfMemory);
  setBugReportMsg(
      "vetsc crashed, which is a bug in vetsc and not in the input; "
      "please report it with the input and this trace\n");
  cl::SetVersionPrinter(
      [](raw_ostream &os) { os << "vetsc " << version << '\n'; });

  Command *command = argc > 1 ? findCommand(argv[1]) : nullptr;
  cl::HideUnrelatedOptions(flagCategory(),
                           command ? *command : cl::SubCommand::getTopLevel());
  std::string examples =
      ("\nEXAMPLES:\n" +
       (command ? command->examples : generalExamples).ltrim('\n'))
          .str();
  cl::extrahelp help(examples);
  if (!cl::ParseCommandLineOptions(argc, argv, overview, &errs()))
    return int(ExitStatus::BadInput);
  hideUrls({argv, size_t(argc)});

  Expected<ExitStatus> status =
      command ? command->run()
              : createStringError("no subcommand; try `vetsc check .`, or "
                                  "`vetsc --help`");
  if (status)
    return int(*status);
  WithColor::error() << printable(toString(status.takeError())) << '\n';
  return int(ExitStatus::BadInput);
}
