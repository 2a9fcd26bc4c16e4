//===- Pipeline.cpp - The passes from lifted code to findings -------------===//

#include "passes/Pipeline.h"

#include "lib/Dialect/BMG/BMGOps.h"
#include "lib/Dialect/UI/UIOps.h"
#include "lib/Lift/Lifter.h"
#include "mlir/IR/Threading.h"
#include "passes/Passes.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace vetsc;

void vetsc::registerDialects(DialectRegistry &registry) {
  registry.insert<evm::EVMDialect, bmg::BMGDialect, ui::UIDialect>();
}

OwningOpRef<ModuleOp> vetsc::liftModule(MLIRContext &context,
                                        ArrayRef<Artifact> artifacts) {
  context.loadDialect<evm::EVMDialect, bmg::BMGDialect, ui::UIDialect>();
  std::vector<OwningOpRef<evm::ContractOp>> contracts(artifacts.size());
  parallelFor(&context, 0, artifacts.size(), [&](size_t i) {
    contracts[i] = liftContract(context, artifacts[i]);
  });

  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  llvm::StringSet<> names;
  for (OwningOpRef<evm::ContractOp> &contract : contracts) {
    std::string name = contract->getSymName().str();
    for (unsigned copy = 2; !names.insert(name).second; ++copy)
      name = (contract->getSymName() + "_" + Twine(copy)).str();
    contract->setSymName(name);
    module->push_back(contract.release());
  }
  return module;
}

void vetsc::buildBMGPipeline(OpPassManager &module,
                             const PipelineOptions *linking) {
  module.addNestedPass<evm::ContractOp>(createRecoverMemory());
  if (linking)
    module.addPass(createLinkCode(linking->links, linking->others));
  module.addNestedPass<evm::ContractOp>(createRecoverStorage());
  if (linking)
    module.addPass(createLinkCalls(linking->links, linking->others));
  OpPassManager &contract = module.nest<evm::ContractOp>();
  contract.addPass(createMarkTxProperties());
  contract.addPass(createSlice());
}

void vetsc::buildPipeline(OpPassManager &module,
                          const PipelineOptions &options) {
  buildBMGPipeline(module, &options);
  if (options.node)
    module.addPass(createReadLiveState(*options.node));
  // The front end.
  if (!options.ui.empty())
    module.addPass(createAttachUI(
        {llvm::to_vector(options.ui), llvm::to_vector(options.specs)},
        options.rendered));

  // Binding and checking.
  CheckOptions check{llvm::to_vector(options.specs), options.strict};
  check.depth = options.depth.value_or(check.depth);
  check.timeout = options.timeout.value_or(check.timeout);
  check.randomRuns = options.randomRuns;
  OpPassManager &contract = module.nest<evm::ContractOp>();
  contract.addPass(createBind({check.specFiles}));
  contract.addPass(createCheck(check));
  if (options.node)
    module.addPass(createConfirmWitnesses(*options.node));
  if (!options.ui.empty())
    module.addPass(createCheckUI());
}

namespace {
struct PipelineFlags : PassPipelineOptions<PipelineFlags> {
  ListOption<std::string> ui{*this, "ui", llvm::cl::desc("Front ends to read")};
  ListOption<std::string> specs{*this, "spec",
                                llvm::cl::desc("Spec files to add")};
  ListOption<std::string> links{*this, "link",
                                llvm::cl::desc("Callees, as CALLER=CALLEE")};
  Option<bool> strict{*this, "strict",
                      llvm::cl::desc("Also check the strict rules")};
  Option<unsigned> depth{*this, "depth",
                         llvm::cl::desc("Transactions to search")};
  Option<unsigned> timeout{*this, "timeout",
                           llvm::cl::desc("Seconds for each contract")};
};
} // namespace

void vetsc::registerPasses() {
  registerVetscPasses();
  PassPipelineRegistration<PipelineFlags>(
      "vetsc-pipeline", "Take lifted contracts to findings",
      [](OpPassManager &module, const PipelineFlags &flags) {
        PipelineOptions options{{flags.ui.begin(), flags.ui.end()},
                                {flags.specs.begin(), flags.specs.end()},
                                flags.strict};
        options.links.assign(flags.links.begin(), flags.links.end());
        if (flags.depth.hasValue())
          options.depth = flags.depth;
        if (flags.timeout.hasValue())
          options.timeout = flags.timeout;
        buildPipeline(module, options);
        module.addPass(createReportFindings());
      });
}
