//===- History.h - The versions that memory goes through ------------------===//

#ifndef VETSC_LIB_MEMORY_HISTORY_H
#define VETSC_LIB_MEMORY_HISTORY_H

#include "lib/Memory/Flow.h"
#include "lib/Memory/Heap.h"

namespace vetsc::memory {

struct Loop;

/// Memory at some point, as a change to an earlier version. Null stands for
/// memory that nothing has written yet.
struct Version {
  enum class Kind { Write, Join, Loop };

  Kind kind;
  /// A version that every path to this one passes through.
  const Version *previous = nullptr;
};

struct Write : Version {
  enum class Source {
    Unknown,
    /// The low bytes of `value`.
    Value,
    Zeros,
    /// These four are copies that start at `from.begin`.
    Calldata,
    Code,
    Memory,
    /// The answer to the call `op`.
    Answer,
    /// Word n is `value` as it is in run n of `loop`.
    Series,
    /// The string in storage whose header is the loaded `value`.
    StoredString,
  };

  static bool classof(const Version *version) {
    return version->kind == Kind::Write;
  }

  Source source = Source::Unknown;
  Range range;
  Range from;
  mlir::Value value;
  mlir::Operation *op = nullptr;
  /// For one store, the loop that has a summary of all its runs; for that
  /// summary, the loop too.
  mutable const Loop *loop = nullptr;
  bool isSummary = false;
  /// Zeros written just after a copy, of which no word of the copy takes part.
  bool isPadding = false;
};

/// Several paths from `previous`, and all that is written on them.
struct Span : Version {
  static bool classof(const Version *version) {
    return version->kind != Kind::Write;
  }

  /// Whether `write`, one of `writes`, is done in full on every path.
  bool isCertain(const Write &write) const;

  mlir::Block *block = nullptr;
  /// The forward edges into `block` that can be taken.
  llvm::SmallVector<Edge, 2> edges;
  llvm::SmallVector<const Write *, 4> writes;
};

struct Join : Span {
  static bool classof(const Version *version) {
    return version->kind == Kind::Join;
  }

  /// One of `writes` that is skipped only where it would write nothing.
  const Write *certain = nullptr;
  /// False before a loop, whose header's arguments also come from its body.
  bool mergesArguments = true;
};

struct Loop : Span {
  static bool classof(const Version *version) {
    return version->kind == Kind::Loop;
  }

  /// Whether `sum` may differ from one run to the next.
  bool varies(const Linear &sum) const;
  bool varies(const Range &range) const {
    return varies(range.begin) || varies(range.end);
  }
  /// Whether some run of `write` may overlap `range` as it is in another.
  bool mayOverlapInAnyRun(const Write &write, const Range &range) const;

  const mlir::CFGLoop *blocks = nullptr;
  llvm::SmallVector<Edge, 2> backEdges;
  /// The argument for the free-memory pointer, if the body allocates.
  mlir::BlockArgument freePointer;
  /// The number of runs so far, if some argument counts them.
  const Atom *counter = nullptr;
  /// The constant addresses that the body stores to.
  llvm::SmallVector<int64_t, 4> constantStores;
  /// Whether the whole body has been seen, so that `writes` is complete.
  bool isSealed = false;
  /// A summary that lacks its last, partial word.
  Write *unfinishedCopy = nullptr;
};

/// All that flows from one operation to the next.
struct State {
  const Version *memory = nullptr;
  /// The free-memory pointer, or null if it has to be read.
  mlir::Value freePointer;
  const Allocation *open = nullptr;
  /// The same at two points only if storage cannot change between them.
  int64_t epoch = 0;
  /// The call that the return data is from, if that is known.
  mlir::Operation *lastCall = nullptr;
};

bool mayChangeStorage(mlir::Operation *op);

class History {
public:
  Write &addWrite(const Version *previous, Write::Source source,
                  const Range &range);
  Join &addJoin(const Version *previous, mlir::Block *block);
  Loop &addLoop(const Version *previous, mlir::Block *block);
  int64_t makeEpoch() { return ++numEpochs; }

  /// Fills in `span.writes` with what lies between `base` and the ends of
  /// `edges`.
  void collectWrites(Span &span, llvm::ArrayRef<Edge> edges,
                     const Version *base) const;

  /// The state at the end of each block that has been visited and can run.
  llvm::DenseMap<mlir::Block *, State> exits;

private:
  std::deque<Write> writes;
  std::deque<Join> joins;
  std::deque<Loop> loops;
  int64_t numEpochs = 0;
};

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_HISTORY_H
