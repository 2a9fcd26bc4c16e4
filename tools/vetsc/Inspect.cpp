//===- Inspect.cpp - vetsc inspect ----------------------------------------===//

#include "lib/Inspect/Drawing.h"
#include "lib/Inspect/Writers.h"
#include "mlir/IR/Threading.h"
#include "passes/Pipeline.h"
#include "tools/vetsc/Command.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace vetsc;

static Expected<ExitStatus> runInspect();

static Command command("inspect",
                       "Show functions, storage layout and business logic", R"(
  vetsc inspect code.hex                     as pseudo-code
  vetsc inspect *.hex --format json          a line for each contract
  vetsc inspect . --format svg -o bmg.svg    a picture of each function
)",
                       runInspect);

namespace {
enum class Format { Text, Json, Dot, Svg };

/// What is kept of a contract once its IR, which is far larger, is gone.
struct Description {
  std::string text;
  /// In Graphviz's language.
  std::vector<std::string> graphs;
  std::vector<std::string> unanalysed;
};
} // namespace

static InputFlags inputFlags(command);
static OutputFlag output(command);
static ThreadsFlag threads(command);
static cl::opt<Format> outputFormat(
    "format", cl::desc("The form of the output"),
    cl::values(clEnumValN(Format::Text, "text", "pseudo-code (default)"),
               clEnumValN(Format::Json, "json", "a line for each contract"),
               clEnumValN(Format::Dot, "dot", "graphs for Graphviz"),
               clEnumValN(Format::Svg, "svg", "a picture of each function")),
    cl::sub(command), cl::cat(flagCategory()));

static Description describe(mlir::MLIRContext &context,
                            const Artifact &artifact) {
  mlir::OwningOpRef<mlir::ModuleOp> module = liftModule(context, artifact);
  evm::ContractOp contract = *module->getOps<evm::ContractOp>().begin();
  unsigned unresolvedJumps = inspect::countUnresolvedJumps(contract);
  auto passes = mlir::PassManager::on<mlir::ModuleOp>(&context);
  // The tests verify each stage, through vetsc-opt.
  passes.enableVerifier(false);
  buildBMGPipeline(passes);
  if (failed(passes.run(*module)))
    contract.addUnanalysed("a pass failed");

  Description description;
  raw_string_ostream os(description.text);
  if (outputFormat == Format::Text)
    inspect::writeText(os, contract);
  else if (outputFormat == Format::Json)
    inspect::writeJson(os, contract, unresolvedJumps);
  else
    for (auto transition : contract.getOps<bmg::TransitionOp>())
      if (std::string dot = inspect::drawDot(transition); !dot.empty())
        description.graphs.push_back(std::move(dot));
  if (mlir::ArrayAttr reasons = contract.getUnanalysedAttr())
    for (StringRef reason : reasons.getAsValueRange<mlir::StringAttr>())
      description.unanalysed.push_back(reason.str());
  return description;
}

static Error writePictures(ArrayRef<Description> descriptions) {
  std::vector<inspect::Picture> pictures;
  for (const Description &description : descriptions)
    for (const std::string &dot : description.graphs)
      if (Error error =
              inspect::renderSvg(dot).moveInto(pictures.emplace_back()))
        return error;
  return output.write(
      [&](raw_ostream &os) { inspect::writeSheet(os, pictures); });
}

static Error writeTexts(ArrayRef<Description> descriptions) {
  return output.write([&](raw_ostream &os) {
    interleave(
        descriptions, os,
        [&](const Description &description) {
          os << description.text << join(description.graphs, "");
        },
        outputFormat == Format::Text ? "\n" : "");
  });
}

static Expected<ExitStatus> runInspect() {
  Expected<Inputs> inputs = inputFlags.read(/*mergeCopies=*/false);
  if (!inputs)
    return inputs.takeError();
  ArrayRef<Artifact> artifacts = inputs->artifacts;
  Session session(threads.count());
  std::vector<Description> descriptions(artifacts.size());
  mlir::parallelFor(&session.context(), 0, artifacts.size(), [&](size_t i) {
    descriptions[i] = describe(session.context(), artifacts[i]);
  });
  if (Error error = outputFormat == Format::Svg ? writePictures(descriptions)
                                                : writeTexts(descriptions))
    return error;

  bool isComplete = inputs->unreadable.empty();
  for (auto [artifact, description] : zip(artifacts, descriptions)) {
    isComplete &= description.unanalysed.empty();
    // A picture has no place to say so.
    if (outputFormat == Format::Dot || outputFormat == Format::Svg)
      for (const std::string &reason : description.unanalysed)
        warn(artifact.name + ": not analysed: " + reason);
  }
  return isComplete ? ExitStatus::Clean : ExitStatus::Incomplete;
}
