//===- FrontEnd.cpp - Fuzzes the reader of pages, components and scripts --===//

#include "ui-extract/Extract.h"

using namespace llvm;
using namespace vetsc;

/// The first line of the input is the file's extension.
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  auto [extension, text] = StringRef(data, size).split('\n');
  if (!is_contained({"html", "js", "ts", "tsx", "vue", "svelte"}, extension))
    return -1;
  extract::readSource(text, ("index." + extension).str(), {}, Spec::builtin());
  return 0;
}
