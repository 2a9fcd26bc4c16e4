//===- Locations.cpp - Program counters and source lines of operations ----===//

#include "lib/Dialect/EVM/Locations.h"

using namespace mlir;
using namespace vetsc;

static constexpr StringLiteral codeFile = "pc";

Location evm::getCodeLocation(MLIRContext *context, unsigned pc,
                              FileLineColLoc source) {
  Location counter = FileLineColLoc::get(context, codeFile, pc, 0);
  if (!source)
    return counter;
  return FusedLoc::get(context, {source, counter}, Attribute());
}

static FileLineColLoc findPlace(Location loc, bool inCode) {
  FileLineColLoc found;
  loc->walk([&](Location part) {
    auto place = dyn_cast<FileLineColLoc>(part);
    if (!place || (place.getFilename() == codeFile) != inCode)
      return WalkResult::advance();
    found = place;
    return WalkResult::interrupt();
  });
  return found;
}

std::optional<unsigned> evm::getProgramCounter(Location loc) {
  if (FileLineColLoc place = findPlace(loc, /*inCode=*/true))
    return place.getLine();
  return std::nullopt;
}

FileLineColLoc evm::getSourceLocation(Location loc) {
  return findPlace(loc, /*inCode=*/false);
}
