//===- Command.h - What the subcommands share -----------------------------===//

#ifndef VETSC_TOOLS_VETSC_COMMAND_H
#define VETSC_TOOLS_VETSC_COMMAND_H

#include "lib/Input/Project.h"
#include "lib/Report/Output.h"
#include "lib/Triage/ExitStatus.h"
#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ThreadPool.h"

namespace vetsc {

/// A subcommand, which registers itself when it is constructed. An error from
/// `run` is printed, and the status is BadInput.
struct Command : llvm::cl::SubCommand {
  using Runner = llvm::Expected<ExitStatus> (*)();

  Command(llvm::StringRef name, llvm::StringRef summary,
          llvm::StringRef examples, Runner run);

  static std::vector<Command *> &all();

  llvm::StringRef examples;
  Runner run;
};

/// `--help` lists only the options of this category: `cl::cat(flagCategory())`.
llvm::cl::OptionCategory &flagCategory();

/// Prints "warning: MESSAGE" to standard error.
void warn(const llvm::Twine &message);

/// `INPUT... --contract NAME --exclude GLOB`.
struct InputFlags {
  explicit InputFlags(Command &command);

  /// Reads the inputs, and prints the warnings about them.
  llvm::Expected<Inputs> read(bool mergeCopies = true) const {
    return read(paths, mergeCopies);
  }
  /// The same for some of the paths.
  llvm::Expected<Inputs> read(llvm::ArrayRef<std::string> files,
                              bool mergeCopies) const;

  llvm::cl::list<std::string> paths;
  llvm::cl::list<std::string> contracts;
  llvm::cl::list<std::string> excludes;
};

/// `-o FILE`.
struct OutputFlag {
  explicit OutputFlag(Command &command);

  /// An error if the output would replace one of `inputs`.
  llvm::Error spare(const Inputs &inputs) const;
  llvm::Error write(Printer print) const;

  llvm::cl::opt<std::string> path;
};

/// `--threads N`.
struct ThreadsFlag {
  explicit ThreadsFlag(Command &command);

  /// The number asked for, or else the number of cores.
  unsigned count() const;

  llvm::cl::opt<unsigned> threads;
};

/// An MLIR context with vetsc's dialects, and the threads that work in it.
class Session {
public:
  explicit Session(unsigned threads);

  mlir::MLIRContext &context() { return mlirContext; }

private:
  llvm::DefaultThreadPool pool;
  mlir::MLIRContext mlirContext;
};

} // namespace vetsc

#endif // VETSC_TOOLS_VETSC_COMMAND_H
