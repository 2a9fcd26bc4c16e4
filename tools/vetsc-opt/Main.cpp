//===- Main.cpp - An mlir-opt that also reads bytecode --------------------===//

#include "lib/Input/Project.h"
#include "lib/Input/Text.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"
#include "passes/Pipeline.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace llvm;
using namespace vetsc;

static cl::list<std::string>
    contracts("contract", cl::value_desc("name"), cl::CommaSeparated,
              cl::desc("Lift only the contracts with these names"));

static bool isCompiledContract(StringRef path, StringRef text) {
  if (is_contained({".hex", ".bin", ".json", ".sol", ".vy"},
                   sys::path::extension(path)))
    return true;
  StringRef start = text.ltrim().ltrim('"').take_front(4);
  return (start.starts_with("{") && !start.starts_with("{-#")) ||
         start.starts_with_insensitive("0x") || start == "====" ||
         (!start.empty() && all_of(start, isHexDigit));
}

/// MlirOptMain takes text, so lifted code is printed for it.
static std::unique_ptr<MemoryBuffer> liftToText(ArrayRef<Artifact> artifacts,
                                                StringRef path) {
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  std::string text;
  raw_string_ostream os(text);
  liftModule(context, artifacts)
      ->print(os,
              mlir::OpPrintingFlags().enableDebugInfo().printGenericOpForm());
  return MemoryBuffer::getMemBufferCopy(text, path + " (lifted)");
}

static Expected<std::unique_ptr<MemoryBuffer>> readIR(const std::string &path) {
  if (!sys::fs::is_directory(path)) {
    auto buffer = readText(path);
    if (!buffer || !isCompiledContract(path, (*buffer)->getBuffer()))
      return buffer;
    // A pipe cannot be read twice.
    if (!sys::fs::is_regular_file(path)) {
      auto artifacts = parseArtifacts((*buffer)->getBuffer(), path);
      if (!artifacts)
        return artifacts.takeError();
      return liftToText(*artifacts, path);
    }
  }
  Expected<Inputs> inputs = readInputs(path, {.contracts = contracts});
  if (!inputs)
    return inputs.takeError();
  return liftToText(inputs->artifacts, path);
}

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  ExitOnError exitOnError("error: ", /*DefaultErrorExitCode=*/2);

  mlir::DialectRegistry registry;
  registerDialects(registry);
  registerPasses();
  mlir::registerCanonicalizerPass();
  mlir::registerCSEPass();
  mlir::registerStripDebugInfoPass();
  auto [input, outputPath] = mlir::registerAndParseCLIOptions(
      argc, argv, "vetsc's passes, on IR, hex or an artifact\n", registry);

  std::unique_ptr<MemoryBuffer> buffer = exitOnError(readIR(input));
  std::string problem;
  std::unique_ptr<ToolOutputFile> output =
      mlir::openOutputFile(outputPath, &problem);
  if (!output)
    exitOnError(createStringError(problem));
  if (failed(MlirOptMain(output->os(), std::move(buffer), registry,
                         mlir::MlirOptMainConfig::createFromCLOptions())))
    return 1;
  output->keep();
  return 0;
}
