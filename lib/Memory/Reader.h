//===- Reader.h - Finds what a range of memory holds ----------------------===//

#ifndef VETSC_LIB_MEMORY_READER_H
#define VETSC_LIB_MEMORY_READER_H

#include "lib/Memory/Analysis.h"
#include "lib/Memory/Pieces.h"

namespace vetsc::memory {

/// A read inside a loop comes before the rest of the body has been seen. It
/// guesses that the body leaves its range alone, unless that is known to fail.
struct Guesses {
  /// Pairs of a loop's header and a reading operation.
  llvm::DenseSet<std::pair<mlir::Block *, mlir::Operation *>> failed;
  bool allowed = true;
};

/// Walks back through versions of memory to the writes that a read sees.
/// Whatever has to be built for the answer goes before `at`.
class Reader {
public:
  Reader(Analysis &analysis, Guesses &guesses)
      : splicer(analysis.values), analysis(analysis), values(analysis.values),
        guesses(guesses) {}

  /// Gives the reads for `op`, which sees `state`, their budget.
  void beginOperation(mlir::Operation *op, const State &state);

  /// `range` must have a constant size.
  Pieces read(const Range &range, const Version *version, mlir::Operation *at);
  /// The number in a range of at most a word, or null if it is not all known.
  mlir::Value readNumber(const Range &range, const Version *version,
                         mlir::Operation *at);

  /// What the word just read is in some run of a loop, if it is such a value.
  Element takeElement() { return std::exchange(element, {}); }
  /// Builds `found` before `at`, or returns null.
  mlir::Value build(const Element &found, mlir::Operation *at);

  /// Takes one step from the budget, if one is left.
  bool step() { return --fuel >= 0; }
  /// Whether a read of `range` passes `write` by, for its loop's summary.
  static bool isLeftToSummary(const Write &write, const Range &range);
  /// Guesses, if it may, that the unsealed `loop` leaves `range` alone.
  bool guessUnchanged(const Loop &loop, const Range &range);
  /// Whether `range`, which starts in or after the copy `write`, lies in it.
  bool covers(const Write &write, const Range &range, mlir::Operation *at);

  /// Completes the values carried round loops, and checks the guesses. Returns
  /// whether they all held.
  bool finish();

  Splicer splicer;

private:
  struct Guess {
    const Loop *loop;
    Range range;
    mlir::Operation *op;
  };
  struct Carried {
    const Loop *loop;
    Range range;
    mlir::BlockArgument argument;
  };
  struct Merged {
    Linear address;
    int64_t size;
    mlir::Value value;
  };

  void walk(const Range &range, const Version *version, mlir::Operation *at,
            Pieces &out);
  bool readSpan(const Range &range, const Span &span, mlir::Operation *at,
                Pieces &out);
  void readWrite(const Range &range, const Write &write, const Version *before,
                 mlir::Operation *at, Pieces &out);
  void readSource(const Range &range, const Write &write, mlir::Operation *at,
                  Pieces &out);
  mlir::Value getSourceWord(const Write &write, const Linear &offset,
                            mlir::Operation *at);
  void readObject(const Range &range, const Loop &loop, mlir::Operation *at,
                  Pieces &out);
  void readMerged(const Range &range, const Span &span, Pieces &out);
  mlir::Value mergeAtJoin(const Range &range, const Join &join);
  mlir::Value carry(const Range &range, const Loop &loop);
  mlir::Value readOnEdge(const Range &range, const Edge &edge);
  Range translate(const Range &range, const Join &join, const Edge &edge);

  Analysis &analysis;
  Values &values;
  Guesses &guesses;
  mlir::Operation *current = nullptr;
  Epochs epochs;
  Element element;
  int fuel = 0;
  unsigned depth = 0;
  std::vector<Guess> made;
  std::vector<Carried> carried;
  llvm::DenseMap<const Span *, llvm::SmallVector<Merged, 2>> merged;
};

} // namespace vetsc::memory

#endif // VETSC_LIB_MEMORY_READER_H
