//===- History.cpp - The versions that memory goes through ----------------===//

#include "lib/Memory/History.h"

#include "lib/Dialect/EVM/Gas.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

bool Span::isCertain(const Write &write) const {
  if (const auto *join = dyn_cast<Join>(this))
    return &write == join->certain;
  return write.isSummary && write.loop == this;
}

bool Loop::varies(const Linear &sum) const {
  return llvm::any_of(sum.terms, [&](const Term &term) {
    Value value = term.atom->value;
    return value && blocks->contains(value.getParentBlock());
  });
}

bool Loop::mayOverlapInAnyRun(const Write &write, const Range &range) const {
  if (varies(range) && varies(write.range))
    return mayShareAllocation(write.range, range);
  return mayOverlap(write.range, range);
}

bool memory::mayChangeStorage(Operation *op) {
  return isa<evm::SStoreOp, evm::CallOp, evm::InvokeOp, evm::CreateOp,
             evm::CallHelperOp>(op);
}

int64_t Epochs::ofSlot(const Linear &address) const {
  return llvm::any_of(address.terms,
                      [](const Term &term) {
                        return term.atom->recipe.opcode == Opcode::Keccak256 &&
                               term.factor == 1;
                      })
             ? hashed
             : storage;
}

void History::advance(Epochs &epochs, Operation *op) {
  constexpr unsigned smallSlotBits = 32;
  auto store = dyn_cast_if_present<evm::SStoreOp>(op);
  auto call = dyn_cast_if_present<evm::CallOp>(op);
  const Word *slot = store ? evm::getConstant(store.getAddress()) : nullptr;
  ++numEpochs;
  if (!store)
    epochs.returnData = numEpochs;
  if (call &&
      (call.getOpcode() == Opcode::StaticCall ||
       (call.getOpcode() == Opcode::Call && evm::isStipend(call.getGas()))))
    return;
  epochs.storage = numEpochs;
  if (!slot || slot->activeBits() > smallSlotBits)
    epochs.hashed = numEpochs;
}

void History::merge(Epochs &epochs, const Epochs &other) {
  for (auto kind : {&Epochs::storage, &Epochs::hashed, &Epochs::returnData})
    if (epochs.*kind != other.*kind)
      epochs.*kind = ++numEpochs;
}

Write &History::addWrite(const Version *previous, Write::Source source,
                         const Range &range) {
  Write &write = writes.emplace_back();
  write.kind = Version::Kind::Write;
  write.previous = previous;
  write.source = source;
  write.range = range;
  return write;
}

Join &History::addJoin(const Version *previous, Block *block) {
  Join &join = joins.emplace_back();
  join.kind = Version::Kind::Join;
  join.previous = previous;
  join.block = block;
  return join;
}

Loop &History::addLoop(const Version *previous, Block *block) {
  Loop &loop = loops.emplace_back();
  loop.kind = Version::Kind::Loop;
  loop.previous = previous;
  loop.block = block;
  return loop;
}

void History::collectWrites(Span &span, ArrayRef<Edge> edges,
                            const Version *base) const {
  SmallPtrSet<const Version *, 16> passed = {base}, listed;
  auto list = [&](const Write *write) {
    bool hasSummary = write->loop && !write->isSummary;
    if (!hasSummary && listed.insert(write).second)
      span.writes.push_back(write);
  };
  for (const Edge &edge : edges) {
    for (const Version *version = exits.at(edge.from).memory;
         version && passed.insert(version).second;
         version = version->previous) {
      if (const auto *inner = dyn_cast<Span>(version))
        llvm::for_each(inner->writes, list);
      else
        list(cast<Write>(version));
    }
  }
}
