//===- Machine.h - Runs a transition on concrete words --------------------===//

#ifndef VETSC_TEST_SLICE_DIFFERENTIAL_MACHINE_H
#define VETSC_TEST_SLICE_DIFFERENTIAL_MACHINE_H

#include "lib/Dialect/BMG/Variables.h"
#include "lib/EVM/Interpreter.h"

#include <map>

namespace vetsc::test {

/// Empty for what comes from a `bmg.unknown`.
using MaybeWord = std::optional<Word>;
using Keys = llvm::SmallVector<Word, 2>;

/// What is kept from one transaction to the next.
struct Deployment {
  bmg::SlotRange locate(bmg::VarOp var, llvm::ArrayRef<Word> keys) const;
  Word read(const World &world, bmg::VarOp var, llvm::ArrayRef<Word> keys);
  Word intern(Bytes bytes);

  mlir::SymbolTable symbols;
  Address address;
  std::map<mlir::Operation *, MaybeWord> immutables;
  /// The strings that were seen, by their identity.
  std::map<Word, Bytes> strings;
};

/// A store, or without `value` and with `range`, a clear.
struct Write {
  bmg::VarOp var;
  Keys keys;
  MaybeWord value;
  std::optional<std::pair<Word, Word>> range;
};

/// One run. Other contracts answer as they did in `receipt`.
class Machine {
public:
  enum class Status { Running, Reverted, Undecided, WrongCall };

  Machine(Deployment &deployment, const World &world, const BlockHeader &block,
          const Transaction &transaction, BytesRef arguments,
          const Receipt &receipt);

  /// `Running` if the transition commits.
  Status run(bmg::TransitionOp transition);
  /// The value after the writes so far.
  MaybeWord load(bmg::VarOp var, llvm::ArrayRef<Word> keys);

  /// Called before state is first read.
  std::function<void(bmg::VarOp, llvm::ArrayRef<Word>)> onRead;
  std::vector<Write> writes;
  /// The operation at which the run ended early.
  mlir::Operation *last = nullptr;
  bool destroyed = false;

private:
  void runBlock(mlir::Block &block);
  void runLoop(bmg::LoopOp loop);
  void runEffect(mlir::Operation *op);
  void runCall(mlir::Operation *op, mlir::Value callee, mlir::Value value);
  bool isSameInput(mlir::Operation *op, BytesRef input);
  void addWrite(mlir::Operation *op, mlir::ValueRange keys, Write write);
  MaybeWord evaluate(mlir::Operation *op);
  MaybeWord evaluate(mlir::Operation *op, llvm::ArrayRef<Word> operands);
  MaybeWord getEnvironment(Opcode opcode) const;
  Word getArgument(evm::ArgOp arg, llvm::ArrayRef<Word> indices);
  MaybeWord getHash(evm::HashOp hash, llvm::ArrayRef<Word> parts);
  Word need(mlir::Value value);
  bmg::VarOp getVar(mlir::Operation *op);
  const CallRecord *takeCall();

  Deployment &deployment;
  const World &world;
  const BlockHeader &header;
  const Transaction &transaction;
  BytesRef arguments;
  const Receipt &receipt;
  llvm::ArrayRef<CallRecord> calls;
  MaybeWord balance;
  Status status = Status::Running;
  /// Of the bodies of all loops.
  unsigned numRuns = 0;
  llvm::DenseMap<mlir::Value, MaybeWord> values;
};

} // namespace vetsc::test

#endif // VETSC_TEST_SLICE_DIFFERENTIAL_MACHINE_H
