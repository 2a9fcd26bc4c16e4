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
  /// If the body allocates, this stands for the objects of its finished runs.
  const Allocation *objects = nullptr;
  /// Whether each run leaves the objects of the others alone.
  bool keepsObjects = false;
  /// The number of runs so far, if some argument counts them.
  const Atom *counter = nullptr;
  /// The constant addresses that the body stores to.
  llvm::SmallVector<int64_t, 4> constantStores;
  /// Whether the whole body has been seen, so that `writes` is complete.
  bool isSealed = false;
  /// A summary that lacks its last, partial word.
  Write *unfinishedCopy = nullptr;
};

/// Each is the same at two points only if nothing of its kind can change
/// between them.
struct Epochs {
  /// That of the slot at `address`.
  int64_t ofSlot(const Linear &address) const;

  int64_t storage = 0;
  /// Slots that are computed from a hash, which no small slot can be.
  int64_t hashed = 0;
  int64_t returnData = 0;
};

/// What `value` is in one run of a loop.
struct Element {
  const Loop *loop = nullptr;
  Linear run;
  mlir::Value value;
};

/// All that flows from one operation to the next.
struct State {
  const Version *memory = nullptr;
  /// The free-memory pointer, or null if it has to be read.
  mlir::Value freePointer;
  const Allocation *open = nullptr;
  Epochs epochs;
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
  /// Starts a new epoch for whatever `op` may change, or without one for all.
  void advance(Epochs &epochs, mlir::Operation *op = nullptr);
  /// Starts one for whatever differs in `other`.
  void merge(Epochs &epochs, const Epochs &other);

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
