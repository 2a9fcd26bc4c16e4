//===- Spec.cpp - Fuzzes the parser and the verifier of specs -------------===//

#include "lib/Spec/Spec.h"

using namespace llvm;
using namespace vetsc;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  Spec spec;
  Error error = spec.parse({data, size}, "input");
  std::string message = toString(error ? std::move(error) : spec.verify());
  if (!message.empty() && !message.starts_with("input:"))
    report_fatal_error("a mistake has no location");
  consumeError(parseSpecExpression({data, size}, "input").takeError());
  return 0;
}
