//===- StepInputs.cpp - what one transaction gets from outside ------------===//

#include "lib/Symbolic/StepInputs.h"

#include "lib/EVM/Bytes.h"
#include "lib/EVM/Interpreter.h"
#include "lib/EVM/Keccak.h"

using namespace llvm;
using namespace vetsc;
using Kind = Origin::Kind;

static Range anyWord() { return Range::ofBits(Word::numBits); }

static Range nonZero(unsigned bits) {
  return {toInteger(1), Range::ofBits(bits).high};
}

const Symbol *StepInputs::input(const Twine &name, const Origin &origin,
                                Range range) {
  const Symbol *&symbol = symbols[name.str()];
  if (!symbol)
    symbol = program.declare(origin, name, std::move(range));
  return symbol;
}

Term StepInputs::environment(Opcode opcode) {
  Origin origin = {Kind::Environment, {}, nullptr, opcode};
  StringRef name = traits(opcode).name;
  switch (opcode) {
  case Opcode::Address:
    return pool.apply(program.function(name, origin, nonZero(addressBits)));
  case Opcode::Caller:
  case Opcode::Origin:
    return pool.apply(input(name, origin, nonZero(addressBits)));
  case Opcode::CallValue:
    return pool.apply(input(name, origin, Range::ofBits(etherBits)));
  case Opcode::Timestamp:
  case Opcode::Number:
    return pool.apply(input(name, origin, nonZero(countBits)));
  default:
    return pool.apply(input(name, origin, anyWord()));
  }
}

std::string StepInputs::nameOf(evm::ArgPart part, ArrayRef<int32_t> path) {
  std::string name = evm::stringifyArgPart(part).str();
  for (int32_t step : path)
    name += "." + std::to_string(step);
  return name;
}

Term StepInputs::argument(evm::ArgOp op, ArrayRef<Term> indices) {
  return pool.apply(
      input(nameOf(op.getPart(), op.getPath()) + ":" + Twine(op.getBits()),
            {Kind::Argument, op}, Range::ofBits(op.getBits())),
      indices);
}

Term vetsc::foldHash(evm::HashOp op, ArrayRef<Term> parts) {
  Bytes bytes;
  for (auto [part, size] : zip_equal(parts, op.getSizes())) {
    if (!part.isConstant() || size == evm::HashOp::kDynamic)
      return {};
    appendWord(bytes, part.toWord(), size);
  }
  return parts.empty() ? Term() : parts[0].pool().word(keccak(bytes));
}

Term StepInputs::hash(evm::HashOp op, ArrayRef<Term> parts) {
  // Constant parts are not folded: the same hash of equal terms must agree.
  std::string name = "hash";
  for (int32_t size : op.getSizes())
    name += "." + std::to_string(size);
  return pool.apply(program.function(name, {Kind::Hash, op}, anyWord()), parts);
}

Term StepInputs::blockHash(Term number) {
  return pool.apply(input("blockhash", {Kind::BlockHash}, anyWord()), number);
}

Term StepInputs::codeSize(Term account) {
  return pool.apply(pool.declare("codesize", Range::ofBits(countBits)),
                    account);
}

Term StepInputs::accepts(mlir::Operation *, Term) {
  return pool.freshBool("accepts");
}

Term StepInputs::answer(mlir::OpResult result, Term callee,
                        ArrayRef<Term> arguments) {
  Terms operands = {callee};
  append_range(operands, arguments);
  return pool.apply(
      program.declare({Kind::Answer, result}, "answer", anyWord()), operands);
}

Term StepInputs::holder(Term token, Term id) {
  return pool.apply(input("holder", {Kind::Holder}, nonZero(addressBits)),
                    {token, id});
}

Term StepInputs::unknown(mlir::Value value, ArrayRef<Term> operands) {
  return pool.apply(
      program.declare({Kind::Unknown, value}, "unknown", anyWord()), operands);
}

Term StepInputs::fixedEnvironment(Opcode opcode) {
  switch (opcode) {
  case Opcode::GasPrice:
  case Opcode::BaseFee:
  case Opcode::Coinbase:
    return pool.zero();
  case Opcode::ChainId:
    return pool.number(1);
  case Opcode::GasLimit:
    return pool.word(blockGasLimit);
  default:
    return StepInputs::environment(opcode);
  }
}
