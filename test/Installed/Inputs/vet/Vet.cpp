//===- Vet.cpp - Vets a project through the installed libraries -----------===//

#include "lib/Input/Project.h"
#include "lib/Report/Report.h"
#include "passes/Pipeline.h"

using namespace vetsc;

int main(int, char **argv) {
  llvm::ExitOnError orExit;
  Inputs inputs = orExit(readInputs({argv[1]}));
  mlir::MLIRContext context;
  auto module = liftModule(context, inputs.artifacts);
  auto passes = mlir::PassManager::on<mlir::ModuleOp>(&context);
  buildPipeline(passes, {.ui = inputs.folders});
  if (failed(passes.run(*module)))
    return 1;

  Report report = orExit(Report::build(*module));
  for (const VerdictRef &ref : report.verdicts())
    if (ref.verdict.isFinding() && ref.function)
      for (auto *widget : report.widgetsCalling(*ref.contract, *ref.function))
        llvm::outs() << ref.verdict.rule << ", from \"" << widget->text
                     << "\"\n";
}
