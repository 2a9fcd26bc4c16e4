//===- Analysis.h - One attempt at understanding a function's memory ------===//

#ifndef VETSC_LIB_MEMORY_ANALYSIS_H
#define VETSC_LIB_MEMORY_ANALYSIS_H

#include "lib/Memory/Calldata.h"
#include "lib/Memory/Calls.h"
#include "lib/Memory/History.h"

namespace vetsc::memory {

/// Where the operations on memory that are still in the IR read and write.
struct Accesses {
  llvm::DenseMap<mlir::Operation *, Range> reads;
  std::vector<std::pair<mlir::Operation *, Range>> writes;
  /// Calls that other operations have taken the place of.
  llvm::DenseSet<mlir::Operation *> superseded;
};

/// What stays the same from one attempt to the next.
struct Subject {
  mlir::Region &body;
  Flow &flow;
  evm::FoldingBuilder &builder;
  /// The code that `codecopy` reads, if it is known.
  llvm::ArrayRef<uint8_t> code;
  /// The first value of the free-memory pointer, if the compiler keeps one.
  std::optional<int64_t> heapStart;
  /// Where the arguments start in calldata, if the input is an ABI encoding.
  std::optional<int64_t> argumentsStart;
  /// The types of the arguments, if an ABI gives them.
  const AbiType *declaredTypes;
};

/// A store of the header of the string with this length and identity.
struct StringAssignment {
  evm::SStoreOp store;
  mlir::Value length, content;
};

/// What a return, a log or a creation reads.
struct Output {
  mlir::Operation *op;
  Words words;
  /// For a creation, the offset and the size of its code.
  llvm::SmallVector<int32_t, 2> code;
};

struct Analysis {
  explicit Analysis(const Subject &subject)
      : subject(subject), flow(subject.flow), builder(subject.builder),
        values(builder, flow.dominance), heap(values, subject.heapStart),
        calldata(values, subject.argumentsStart, subject.declaredTypes) {}

  /// Builds an operation with one word as its result, before `at`.
  template <typename Op, typename... Operands>
  mlir::Value create(mlir::Operation *at, Operands &&...operands) {
    builder.moveTo(at);
    return Op::create(builder, at->getLoc(), builder.getWordType(),
                      std::forward<Operands>(operands)...);
  }

  /// Builds a load, before `at`, of a word that could not be forwarded.
  mlir::Value keepLoad(const Range &range, mlir::Operation *at) {
    mlir::Value load =
        create<evm::MLoadOp>(at, values.materialize(range.begin, at));
    accesses.reads[load.getDefiningOp()] = range;
    return load;
  }

  const Subject &subject;
  Flow &flow;
  evm::FoldingBuilder &builder;
  Values values;
  Heap heap;
  History history;
  Calldata calldata;
  Calls calls;
  Accesses accesses;
  std::vector<StringAssignment> assignments;
  std::vector<Output> outputs;
  /// The loaded words that are known to be values of some run of a loop.
  llvm::DenseMap<const Atom *, Element> elements;
  /// For each hash of `abi.encode(string)`, the identity of the string.
  llvm::MapVector<mlir::Value, mlir::Value> encodedStrings;
  /// Comparisons that only guard the free-memory pointer, and are false.
  std::vector<mlir::Value> overflowChecks;
  /// The successor that a branch takes, where an earlier branch settles it.
  llvm::MapVector<mlir::Operation *, unsigned> decided;
};

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_ANALYSIS_H
