//===- Lifter.cpp - Fuzzes the lifter -------------------------------------===//

#include "lib/Lift/Lifter.h"

#include "mlir/IR/Verifier.h"

using namespace vetsc;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context.loadDialect<evm::EVMDialect>();
  Artifact artifact{.name = "Fuzzed", .code = {data, data + size}};
  if (failed(verify(*liftContract(context, artifact))))
    llvm::report_fatal_error("the lifted IR is invalid");
  return 0;
}
