//===- Calls.cpp - The words that calls pass and get back -----------------===//

#include "lib/Memory/Calls.h"

#include "lib/Memory/Words.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

constexpr uint64_t lastPrecompile = 0x100;

bool Calls::recognize(Analysis &analysis, Reader &reader, evm::CallOp call,
                      const Range &input, const Range &output,
                      const State &state) {
  Values &values = analysis.values;
  if (!output.hasConstantSize() || output.getConstantSize() % wordSize != 0 ||
      uint64_t(output.getConstantSize()) > maxWords * wordSize)
    return false;
  Invocation invocation;
  invocation.output = output;
  int64_t size = input.end.offset - input.begin.offset;
  Range arguments = input;
  const Word *callee = values.constantOf(call.getCallee());
  bool hasNoSelector = input.hasConstantSize() && size % wordSize == 0 &&
                       (size == 0 || (callee && *callee <= lastPrecompile));
  if (!hasNoSelector) {
    Value first =
        size < selectorSize
            ? Value()
            : reader.readNumber(input.slice(input.begin, selectorSize),
                                state.memory, call);
    const Word *selector = first ? values.constantOf(first) : nullptr;
    if (!selector)
      return false;
    invocation.selector = selector->low64();
    arguments.begin = input.begin + selectorSize;
  }
  invocation.arguments =
      readWords(analysis, reader, arguments, state.memory, call);
  invocations.insert({call, std::move(invocation)});
  return true;
}

Value Calls::getAnswer(Analysis &analysis, Operation *call, int64_t index) {
  auto *found = invocations.find(call);
  if (found == invocations.end() || index < 0 || index >= maxWords)
    return nullptr;
  SmallVectorImpl<Value> &answers = found->second.answers;
  answers.resize(std::max<size_t>(answers.size(), index + 1));
  if (!answers[index])
    answers[index] = analysis.create<evm::MLoadOp>(
        call->getNextNode(), analysis.builder.constant(0));
  return answers[index];
}

void Calls::replace(Analysis &analysis, evm::CallOp call,
                    const Invocation &invocation) {
  evm::FoldingBuilder &builder = analysis.builder;
  size_t numWritten = invocation.output.getConstantSize() / wordSize;
  SmallVector<Type> types(std::max(numWritten, invocation.answers.size()),
                          builder.getWordType());
  builder.moveTo(call);
  auto invoke = evm::InvokeOp::create(
      builder, call.getLoc(), builder.getWordType(), types, call.getOpcode(),
      call.getGas(), call.getCallee(), call.getValue(),
      invocation.selector
          ? evm::getSelectorAttr(call.getContext(), *invocation.selector)
          : IntegerAttr(),
      invocation.arguments.values, invocation.arguments.isPartial);
  // For reads that were not forwarded; without those, these are swept away.
  for (size_t i = 0; i < numWritten; ++i) {
    Value address = builder.add(call.getOutOffset(), i * wordSize);
    analysis.accesses.writes.emplace_back(
        evm::MStoreOp::create(builder, call.getLoc(), address,
                              invoke.getAnswers()[i]),
        invocation.output);
  }
  for (auto [standIn, answer] :
       llvm::zip(invocation.answers, invoke.getAnswers()))
    analysis.values.replace(standIn, answer);
  analysis.values.replace(call.getResult(), invoke.getOk());
}

void Calls::commit(Analysis &analysis) {
  evm::FoldingBuilder &builder = analysis.builder;
  for (auto &[call, invocation] : invocations) {
    replace(analysis, cast<evm::CallOp>(call), invocation);
    analysis.accesses.superseded.insert(call);
  }
  for (auto &[call, input, output] : copies) {
    builder.moveTo(call);
    auto copy = evm::CopyOp::create(builder, call.getLoc(), Opcode::MCopy,
                                    call.getOutOffset(), call.getInOffset(),
                                    call.getInSize(), Value());
    analysis.accesses.reads[copy] = input;
    analysis.accesses.writes.emplace_back(copy, output);
    analysis.accesses.superseded.insert(call);
  }
}
