//===- Survey.cpp - The flow graphs of all of a program's entry points ----===//

#include "lib/Lift/Survey.h"

#include "mlir/IR/Threading.h"

using namespace vetsc;
using namespace vetsc::lift;

/// Compiled code settles in a few rounds. Other code is left unresolved.
constexpr unsigned maxRounds = 12;

void Survey::absorb(const Exploration &found) {
  reached |= found.reached;
  addPointers(found.escapedLabels);
  hasComputedJump |= found.hasComputedJump;
  for (const CodeBlock *entry : found.wantedHelpers)
    hasNewHelper |= callees.helpers.try_emplace(entry).second;
}

/// Tries each label that escaped as a function. Returns whether one is.
bool Survey::addPointedTo() {
  size_t before = callees.pointedTo.size();
  while (hasComputedJump && numTried < escaped.size()) {
    const CodeBlock *entry = program.getJumpTarget(escaped[numTried++]);
    if (!entry)
      continue;
    Exploration found = exploreHelper(program, callees, helperInput, *entry);
    if (found.signature.returnAddress || !found.wantedHelpers.empty())
      callees.pointedTo[entry] = found.signature;
  }
  return callees.pointedTo.size() > before;
}

/// Finds the helpers' signatures, from the guess that none returns. Returns
/// whether they settled.
bool Survey::settleHelpers() {
  for (unsigned round = 0; round < maxRounds; ++round) {
    bool changed = hasNewHelper = false;
    for (auto &[entry, signature] : callees.helpers) {
      Exploration found = exploreHelper(program, callees, helperInput, *entry);
      absorb(found);
      helperGraphs[entry] = std::move(found.graph);
      changed |= std::exchange(signature, found.signature) != found.signature;
    }
    if (!changed && !hasNewHelper)
      return true;
  }
  return false;
}

std::vector<FlowGraph> Survey::explore(llvm::ArrayRef<Input> inputs) {
  std::vector<std::optional<Exploration>> results(inputs.size());
  auto exploreMissing = [&] {
    mlir::parallelFor(&context, 0, inputs.size(), [&](size_t i) {
      if (!results[i])
        results[i] = lift::explore(program, callees, inputs[i], followsMemory);
    });
    for (const std::optional<Exploration> &found : results)
      absorb(*found);
  };
  auto forget = [&](auto isStale) {
    for (std::optional<Exploration> &found : results)
      if (isStale(*found))
        found.reset();
    exploreMissing();
  };

  exploreMissing();
  for (unsigned round = 0; round < maxRounds; ++round) {
    bool hasNewPointer = addPointedTo();
    if (!hasNewPointer && !hasNewHelper)
      break;
    if (!settleHelpers()) {
      callees.helpers.clear();
      round = maxRounds;
    }
    forget([&](const Exploration &found) {
      return found.hasComputedJump || found.callsHelper ||
             !found.wantedHelpers.empty();
    });
  }
  std::erase_if(callees.helpers, [&](const auto &helper) {
    return hasNewHelper && !helperGraphs.contains(helper.first);
  });

  std::vector<FlowGraph> graphs;
  for (std::optional<Exploration> &found : results)
    graphs.push_back(std::move(found->graph));
  return graphs;
}

std::vector<int32_t> Survey::getReachedOffsets() const {
  std::vector<int32_t> offsets;
  for (unsigned index : reached.set_bits())
    if (uint32_t pc = program.getBlocks()[index].pc;
        pc < program.getCode().size())
      offsets.push_back(int32_t(pc));
  return offsets;
}
