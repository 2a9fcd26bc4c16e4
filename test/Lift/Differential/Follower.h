//===- Follower.h - Runs lifted code beside a run of its bytecode ---------===//

#ifndef VETSC_TEST_LIFT_DIFFERENTIAL_FOLLOWER_H
#define VETSC_TEST_LIFT_DIFFERENTIAL_FOLLOWER_H

#include "lib/Dialect/EVM/EVMOps.h"
#include "lib/EVM/Interpreter.h"

namespace vetsc::test {

using Words = llvm::SmallVector<Word, 7>;

/// An instruction by which the outermost code met the world.
struct Event {
  Opcode opcode;
  uint32_t pc;
  Words operands;
  Word result;
};

/// A transaction, as the bytecode ran it.
struct Trace {
  static Trace record(World &world, const BlockHeader &block,
                      const Transaction &transaction);

  Receipt receipt;
  std::vector<Event> events;
  Opcode last = Opcode::Stop;
};

/// Runs the IR with a memory of its own. What it asks of the world must have
/// been asked by the bytecode, and gets the same answer; what it does to the
/// world must be what the bytecode did next.
class Follower {
public:
  enum class Outcome { Running, Succeeded, Reverted, Undecided, Differs };

  /// `code` is running. `deployed` is the contract's code once it is deployed.
  Follower(const Trace &trace, BytesRef input, BytesRef code, BytesRef deployed)
      : trace(trace), events(trace.events), calls(trace.receipt.calls),
        input(input), code(code), deployed(deployed) {}

  Outcome run(evm::FuncOp function);
  /// The operation at which the run ended.
  mlir::Operation *getLast() const { return last; }

private:
  Words runBody(mlir::Region &body, Words arguments);
  Words runOperation(mlir::Operation *op, llvm::ArrayRef<Word> operands);
  Word runMemory(mlir::Operation *op, llvm::ArrayRef<Word> operands);
  Word runInWorld(mlir::Operation *op, llvm::ArrayRef<Word> operands);
  void copy(Opcode opcode, llvm::ArrayRef<Word> operands);
  Word call(evm::CallOp op, Words operands);
  void log(llvm::ArrayRef<Word> operands);
  void exit(mlir::Operation *op, llvm::ArrayRef<Word> operands);

  Word getEnvironment(Opcode opcode) const;
  Word follow(llvm::ArrayRef<Word> operands);
  const CallRecord *takeCall(const Word &offset, const Word &size);
  llvm::MutableArrayRef<uint8_t> at(const Word &offset, const Word &size);
  void end(Outcome how) {
    if (outcome == Outcome::Running)
      outcome = how;
  }
  void expect(bool holds) {
    if (!holds)
      end(Outcome::Differs);
  }

  const Trace &trace;
  llvm::ArrayRef<Event> events;
  llvm::ArrayRef<CallRecord> calls;
  BytesRef input, code, deployed, answer;
  Bytes memory;
  Outcome outcome = Outcome::Running;
  mlir::Operation *last = nullptr;
  uint64_t steps = 0;
};

} // namespace vetsc::test

#endif // VETSC_TEST_LIFT_DIFFERENTIAL_FOLLOWER_H
