//===- StepInputs.h - what one transaction gets from outside --------------===//

#ifndef VETSC_LIB_SYMBOLIC_STEPINPUTS_H
#define VETSC_LIB_SYMBOLIC_STEPINPUTS_H

#include "lib/Symbolic/Program.h"

namespace vetsc {

inline constexpr unsigned addressBits = 160;
/// Block numbers, times and lengths stay below 2^countBits.
inline constexpr unsigned countBits = 64;

/// Here every input is free, as a proof needs. A search narrows them, and a
/// replay fixes them.
class StepInputs {
public:
  explicit StepInputs(Program &program)
      : program(program), pool(program.pool) {}
  virtual ~StepInputs() = default;

  virtual Term environment(Opcode opcode);
  virtual Term argument(evm::ArgOp op, llvm::ArrayRef<Term> indices);
  virtual Term hash(evm::HashOp op, llvm::ArrayRef<Term> parts);
  virtual Term blockHash(Term number);
  virtual Term codeSize(Term account);
  /// Whether `account` takes the payment, or the call, that `op` makes.
  virtual Term accepts(mlir::Operation *op, Term account);
  /// A result of a call with these arguments, which nothing else determines.
  virtual Term answer(mlir::OpResult result, Term callee,
                      llvm::ArrayRef<Term> arguments);
  /// Who has an item that the contract did not hold before this transaction.
  virtual Term holder(Term token, Term id);

  /// A word that the BMG does not model.
  virtual Term unknown(mlir::Value value, llvm::ArrayRef<Term> operands);

  Term caller() { return environment(Opcode::Caller); }
  Term self() { return environment(Opcode::Address); }

protected:
  /// What `opcode` gives in every witness, or else a free value.
  Term fixedEnvironment(Opcode opcode);
  /// The same symbol for each use of `name` in this transaction.
  const Symbol *input(const llvm::Twine &name, const Origin &origin,
                      Range range);
  static std::string nameOf(evm::ArgPart part, llvm::ArrayRef<int32_t> path);

  Program &program;
  TermPool &pool;

private:
  llvm::StringMap<const Symbol *> symbols;
};

/// The hash that `op` gives if its parts are constants and none is a string.
Term foldHash(evm::HashOp op, llvm::ArrayRef<Term> parts);

} // namespace vetsc

#endif // VETSC_LIB_SYMBOLIC_STEPINPUTS_H
