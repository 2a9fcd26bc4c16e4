//===- Artifact.cpp - Fuzzes the readers of artifacts and listings --------===//

#include "lib/Input/Artifact.h"

using namespace llvm;
using namespace vetsc;

static void checkMap(const SourceMap &map) {
  for (const SourceMap::Position &position : map.positions)
    if (position.line && position.file >= map.files.size())
      report_fatal_error("a position names no file");
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  auto artifacts = expectedToOptional(parseArtifacts({data, size}, "-"));
  if (!artifacts)
    return 0;
  for (const Artifact &artifact : *artifacts) {
    if (artifact.code.empty() || artifact.name.empty())
      report_fatal_error("an artifact has no code or no name");
    checkMap(artifact.codeMap);
    checkMap(artifact.deployedMap);
  }
  return 0;
}
