//===- Emitter.h - From terms to operations -------------------------------===//

#ifndef VETSC_LIB_LIFT_EMITTER_H
#define VETSC_LIB_LIFT_EMITTER_H

#include "lib/Dialect/EVM/EVMOps.h"
#include "lib/Input/Artifact.h"
#include "lib/Lift/Ssa.h"

#include <atomic>

namespace vetsc::lift {

/// The location of each instruction of a program, made once. Thread-safe.
class Locator {
public:
  Locator(mlir::MLIRContext &context, const Program &program,
          const SourceMap &map);

  mlir::Location get(uint32_t pc);
  /// The location of the function that starts at `pc`. Its source is the first
  /// in `flow` that is not the whole contract's.
  mlir::Location getEntry(uint32_t pc, const FlowGraph &flow);

private:
  mlir::Location make(uint32_t pc, const SourceMap::Position *position);

  mlir::MLIRContext &context;
  const SourceMap &map;
  llvm::SmallVector<mlir::StringAttr> files;
  std::vector<std::atomic<const void *>> known;
};

struct HelperSymbol {
  mlir::StringAttr name;
  /// The most that the helper does. Ending the call counts as a change.
  evm::Mutability access = evm::Mutability::Pure;
};

/// By the offsets of their code.
using HelperSymbols = std::map<uint32_t, HelperSymbol>;

/// Fills `body` with the terms of `function` that are marked live.
void emitBody(const SsaFunction &function, Locator &locator,
              const HelperSymbols &helpers, mlir::Region &body);

} // namespace vetsc::lift

#endif // VETSC_LIB_LIFT_EMITTER_H
