//===- Config.cpp - Fuzzes the reader of vetsc.toml -----------------------===//

#include "lib/Spec/Spec.h"
#include "lib/Triage/Corrections.h"

using namespace llvm;
using namespace vetsc;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  auto config = expectedToOptional(
      Config::parse({data, size}, "vetsc.toml", Spec::builtin()));
  if (!config)
    return 0;
  for (const ContractConfig &contract : config->contracts)
    if (contract.constructorArguments)
      consumeError(encodeArguments(*contract.constructorArguments,
                                   "int8,address,(bool,bytes2)[],string")
                       .takeError());
  return 0;
}
