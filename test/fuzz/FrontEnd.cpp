//===- FrontEnd.cpp - Fuzzes the reader of pages, components and scripts --===//

#include "ui-extract/Extract.h"

using namespace llvm;
using namespace vetsc;

/// Indexing all the built-in words would take most of each run.
static const Spec &fewWords() {
  static const Spec spec = [] {
    Spec parsed;
    cantFail(parsed.parse(R"(
        model common
        words verb: "@end"  words end: "end", "结束"  words minor: "ok"
        words joiner: "/"  words negation: "^no"  words filler: "the"
        model auction
        words topic: "auction*"  words bid: "bid"  words finalize: "@end?")",
                          "few.vspec"));
    return parsed;
  }();
  return spec;
}

/// The first line of the input is the file's extension.
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  auto [extension, text] = StringRef(data, size).split('\n');
  if (!is_contained({"html", "js", "ts", "tsx", "vue", "svelte"}, extension))
    return -1;
  extract::readSource(text, ("index." + extension).str(), {}, fewWords());
  return 0;
}
