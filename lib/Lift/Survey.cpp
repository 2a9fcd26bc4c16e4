//===- Survey.cpp - The flow graphs of all of a program's entry points ----===//

#include "lib/Lift/Survey.h"

#include "mlir/IR/Threading.h"

#include <numeric>

using namespace vetsc;
using namespace vetsc::lift;

/// Compiled code settles in a few rounds. Other code is left unresolved.
constexpr unsigned maxRounds = 12;
/// Past these sizes, shared code is no longer inlined.
constexpr unsigned maxNodesInFunction = 24'000;
constexpr unsigned maxNodesInProgram = 240'000;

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

/// Explores the inputs at `indices`. Each gets an equal share of the nodes, and
/// then those that outgrew it share them again.
void Survey::exploreSome(llvm::ArrayRef<Input> inputs,
                         llvm::ArrayRef<size_t> indices,
                         std::vector<Exploration> &results) {
  std::vector<size_t> open = indices;
  for (unsigned limit = 0, pass = 0; pass < 2 && !open.empty(); ++pass) {
    unsigned share =
        std::min<size_t>(maxNodesInProgram / open.size(), maxNodesInFunction);
    if (share <= std::exchange(limit, share))
      break;
    mlir::parallelForEach(&context, open, [&](size_t i) {
      results[i] =
          lift::explore(program, callees, inputs[i], {limit, followsMemory});
    });
    std::erase_if(open, [&](size_t i) { return !results[i].isTooLarge; });
  }
  for (size_t i : indices)
    absorb(results[i]);
}

std::vector<FlowGraph> Survey::explore(llvm::ArrayRef<Input> inputs) {
  std::vector<Exploration> results(inputs.size());
  std::vector<size_t> open(inputs.size());
  std::iota(open.begin(), open.end(), 0);
  exploreSome(inputs, open, results);
  for (unsigned round = 0; round < maxRounds; ++round) {
    bool hasNewPointer = addPointedTo();
    if (!hasNewPointer && !hasNewHelper)
      break;
    if (!settleHelpers()) {
      callees.helpers.clear();
      helperGraphs.clear();
      round = maxRounds;
    }
    std::erase_if(open, [&](size_t i) {
      return !results[i].hasComputedJump && !results[i].callsHelper &&
             results[i].wantedHelpers.empty();
    });
    exploreSome(inputs, open, results);
  }
  // Nothing calls a helper that was wanted only in the last round.
  std::erase_if(callees.helpers, [&](const auto &helper) {
    return !helperGraphs.contains(helper.first);
  });

  std::vector<FlowGraph> graphs;
  graphs.reserve(results.size());
  for (Exploration &found : results)
    graphs.push_back(std::move(found.graph));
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
