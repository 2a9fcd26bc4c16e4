//===- Link.cpp - Puts the code of callees into their callers -------------===//

#include "lib/Link/Link.h"
#include "lib/Dialect/BMG/BMGOps.h"
#include "passes/Passes.h"

namespace vetsc {
#define GEN_PASS_DEF_LINKCODE
#define GEN_PASS_DEF_LINKCALLS
#include "passes/Passes.h.inc"
} // namespace vetsc

using namespace mlir;
using namespace vetsc;
using link::Catalog;

namespace {
/// What the two passes share: the contracts that they can choose from.
template <typename Base>
struct LinkPass : Base {
  using Base::Base;

  void withCatalog(Catalog::Stage stage,
                   function_ref<llvm::Error(Catalog &)> link) {
    llvm::Expected<Catalog> catalog =
        Catalog::create(this->getOperation(), stage, others, this->links);
    if (llvm::Error error = catalog ? link(*catalog) : catalog.takeError()) {
      this->getOperation().emitError(llvm::toString(std::move(error)));
      this->signalPassFailure();
    }
  }

  ArrayRef<Artifact> others;
};

struct LinkCodePass : LinkPass<vetsc::impl::LinkCodeBase<LinkCodePass>> {
  using LinkPass::LinkPass;

  void runOnOperation() override {
    withCatalog(Catalog::Stage::Memory, [&](Catalog &catalog) -> llvm::Error {
      link::linkProxies(getOperation(), catalog);
      for (auto contract : getOperation().getOps<evm::ContractOp>()) {
        link::fixConstructorArguments(contract);
        link::linkLibraries(contract, catalog);
      }
      return llvm::Error::success();
    });
  }
};

struct LinkCallsPass : LinkPass<vetsc::impl::LinkCallsBase<LinkCallsPass>> {
  using LinkPass::LinkPass;

  void runOnOperation() override {
    withCatalog(Catalog::Stage::Storage, link::linkCalls);
  }
};
} // namespace

std::unique_ptr<Pass> vetsc::createLinkCode(ArrayRef<std::string> links,
                                            ArrayRef<Artifact> others) {
  auto pass =
      std::make_unique<LinkCodePass>(LinkCodeOptions{llvm::to_vector(links)});
  pass->others = others;
  return pass;
}

std::unique_ptr<Pass> vetsc::createLinkCalls(ArrayRef<std::string> links,
                                             ArrayRef<Artifact> others) {
  auto pass =
      std::make_unique<LinkCallsPass>(LinkCallsOptions{llvm::to_vector(links)});
  pass->others = others;
  return pass;
}
