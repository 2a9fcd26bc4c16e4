//===- Hex.cpp - Fuzzes the reader of hexadecimal code --------------------===//

#include "lib/Input/Hex.h"

using namespace llvm;
using namespace vetsc;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  std::optional<Bytes> code = expectedToOptional(parseCode({data, size}));
  if (code && cantFail(parseCode(toHexText(*code))) != *code)
    report_fatal_error("code that was read does not survive being written");
  return 0;
}
