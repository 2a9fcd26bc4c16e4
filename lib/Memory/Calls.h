//===- Calls.h - The words that calls pass and get back -------------------===//

#ifndef VETSC_LIB_MEMORY_CALLS_H
#define VETSC_LIB_MEMORY_CALLS_H

#include "lib/Memory/History.h"
#include "llvm/ADT/MapVector.h"

namespace vetsc::memory {

struct Analysis;
class Reader;

/// The first words of a range of memory.
struct Words {
  llvm::SmallVector<mlir::Value, 4> values;
  /// Whether the range goes on after them.
  bool isPartial = false;
};

class Calls {
public:
  /// Reads the call's `input`. Returns whether it can become an `evm.invoke`,
  /// which then writes `output`.
  bool recognize(Analysis &analysis, Reader &reader, evm::CallOp call,
                 const Range &input, const Range &output, const State &state);

  /// A stand-in for a word of the answer, or null if `call` was not recognised.
  mlir::Value getAnswer(Analysis &analysis, mlir::Operation *call,
                        int64_t index);

  /// Notes a call to the precompile with which old compilers copy memory.
  void addCopy(evm::CallOp call, const Range &input, const Range &output) {
    copies.push_back({call, input, output});
  }

  /// Replaces the calls.
  void commit(Analysis &analysis);

private:
  struct Invocation {
    std::optional<uint32_t> selector;
    Words arguments;
    llvm::SmallVector<mlir::Value, 4> answers;
    Range output;
  };
  struct Copy {
    evm::CallOp call;
    Range input, output;
  };

  static void replace(Analysis &analysis, evm::CallOp call,
                      const Invocation &invocation);

  llvm::MapVector<mlir::Operation *, Invocation> invocations;
  std::vector<Copy> copies;
};

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_CALLS_H
