//===- Recovery.cpp - Turns memory and calldata into values ---------------===//

#include "lib/Memory/Recovery.h"

#include "lib/EVM/Bytes.h"
#include "lib/Memory/Arguments.h"
#include "lib/Memory/Cleanup.h"
#include "lib/Memory/Forwarding.h"
#include "lib/Memory/Strings.h"
#include "mlir/IR/Threading.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

/// After this many attempts, reads in loops stop guessing.
constexpr unsigned maxGuessingAttempts = 3;

/// In a constructor, Yul's optimiser drops the first value of the free-memory
/// pointer: it stores the end of the arguments at once, and copies them to a
/// constant address. This puts back the dead store, and returns it.
static evm::MStoreOp restoreFirstPointer(evm::FuncOp function) {
  auto stores = function.getBody().getOps<evm::MStoreOp>();
  if (function.getKind() != evm::EntryKind::Constructor || stores.empty())
    return {};
  evm::MStoreOp first = *stores.begin();
  auto copy = dyn_cast_if_present<evm::CopyOp>(first->getNextNode());
  if (!copy || evm::getConstant(first.getValue()) ||
      !evm::getConstant(copy.getDestination()))
    return {};
  OpBuilder builder(first);
  return evm::MStoreOp::create(builder, first.getLoc(), first.getAddress(),
                               copy.getDestination());
}

/// What solc's prologue stores as the free-memory pointer.
static std::optional<int64_t> findHeapStart(evm::FuncOp function) {
  constexpr uint64_t limit = 1 << 16;
  auto stores = function.getBody().front().getOps<evm::MStoreOp>();
  evm::MStoreOp first = restoreFirstPointer(function);
  if (!first && stores.empty())
    return std::nullopt;
  first = first ? first : *stores.begin();
  const Word *address = evm::getConstant(first.getAddress());
  const Word *start = evm::getConstant(first.getValue());
  if (!address || !start || *address != freePointerAddress ||
      *start < emptyArrayAddress || *start >= limit)
    return std::nullopt;
  return start->low64();
}

static std::optional<int64_t> getArgumentsStart(evm::FuncOp function) {
  if (function && function.getKind() == evm::EntryKind::Function)
    return selectorSize;
  if (function && function.getKind() == evm::EntryKind::Constructor)
    return 0;
  return std::nullopt;
}

static void commit(Analysis &analysis, evm::FuncOp function) {
  Values &values = analysis.values;
  evm::FoldingBuilder &builder = analysis.builder;
  for (auto [store, length, content] : analysis.assignments) {
    builder.setInsertionPointAfter(store);
    evm::StoreStringOp::create(builder, store.getLoc(), store.getAddress(),
                               length, content);
  }
  for (auto &[op, words, code] : analysis.outputs) {
    builder.moveTo(op);
    evm::WordsOp::create(builder, op->getLoc(), words.values, words.isPartial,
                         code.empty() ? DenseI32ArrayAttr()
                                      : builder.getDenseI32ArrayAttr(code));
  }
  for (Value check : analysis.overflowChecks)
    values.replace(check, builder.constant(0));
  analysis.calls.commit(analysis);
  values.commit();
  compareEncodedStrings(analysis);
  for (auto [branch, index] : analysis.decided)
    cast<evm::CondBranchOp>(branch).getConditionMutable().assign(
        builder.constant(index == 0));
  if (analysis.subject.argumentsStart)
    recoverArguments(analysis, function);
  cleanUp(analysis.subject, analysis.accesses);
}

static void recover(Operation *owner, ArrayRef<uint8_t> code,
                    std::optional<int64_t> heapStart) {
  auto function = dyn_cast<evm::FuncOp>(owner);
  Region &body = owner->getRegion(0);
  Flow flow(body);
  evm::FoldingBuilder builder(body.front(), &flow.dominance);
  std::optional<AbiType> declared;
  if (function && function.getSignature())
    declared = llvm::expectedToStdOptional(
        AbiType::parseSignature(*function.getSignature()));
  Subject subject{body,
                  flow,
                  builder,
                  code,
                  heapStart,
                  getArgumentsStart(function),
                  declared ? &*declared : nullptr};
  Guesses guesses;
  for (unsigned attempt = 0;; ++attempt) {
    guesses.allowed = attempt < maxGuessingAttempts;
    Analysis analysis(subject);
    if (forwardMemory(analysis, guesses))
      return commit(analysis, function);
  }
}

void memory::recoverMemory(evm::ContractOp contract) {
  Bytes creation = contract.getCreationBytes();
  Bytes runtime = contract.getRuntimeBytes();
  auto bodies =
      llvm::to_vector(llvm::make_pointer_range(llvm::make_filter_range(
          *contract.getBody(), llvm::IsaPred<evm::FuncOp, evm::HelperOp>)));
  parallelForEach(contract.getContext(), bodies, [&](Operation *owner) {
    // A helper does not show which code it is from, nor where the heap starts.
    auto function = dyn_cast<evm::FuncOp>(owner);
    if (!function)
      return recover(owner, {}, std::nullopt);
    bool deploys = function.getKind() == evm::EntryKind::Constructor;
    recover(owner, deploys ? creation : runtime, findHeapStart(function));
  });
}
