//===- Survey.cpp - The flow graphs of all of a program's entry points ----===//

#include "lib/Lift/Survey.h"

#include "mlir/IR/Threading.h"

#include <numeric>

using namespace vetsc;
using namespace vetsc::lift;

/// Compiled code settles in a few rounds. Other code is left unresolved.
constexpr unsigned maxRounds = 12;
/// For the entry points together.
constexpr size_t maxStepsInProgram = 4 * maxStepsInFunction;
/// For all rounds together.
constexpr size_t maxSteps = 5 * maxStepsInProgram;
/// For all functions together. It bounds the memory of every later pass.
constexpr size_t maxOperations = 250'000;

/// Gives up the largest of `graphs` until the others are within the limit.
static void limitOperations(llvm::ArrayRef<FlowGraph *> graphs) {
  std::vector<std::pair<size_t, size_t>> sizes;
  for (auto [index, graph] : llvm::enumerate(graphs))
    sizes.emplace_back(graph->countOperations(), index);
  llvm::sort(sizes);
  size_t total = 0;
  for (auto [size, index] : sizes)
    if (total += size; total > maxOperations)
      graphs[index]->nodes = {{.block = graphs[index]->nodes[0].block,
                               .exit = FlowNode::Exit::TooLarge}};
}

void Survey::absorb(const Exploration &found) {
  steps += found.steps;
  reached |= found.reached;
  addPointers(found.escapedLabels);
  hasComputedJump |= found.hasComputedJump;
  for (const CodeBlock *entry : found.wantedHelpers)
    if (callees.helpers.try_emplace(entry).second)
      unsettled.insert(entry);
}

/// Tries each label that escaped as a function. Returns whether one is.
bool Survey::addPointedTo() {
  size_t before = callees.pointedTo.size();
  while (hasComputedJump && numTried < escaped.size() && steps < maxSteps) {
    const CodeBlock *entry = program.getJumpTarget(escaped[numTried++]);
    if (!entry)
      continue;
    Exploration found = exploreHelper(program, callees, helperInput, *entry);
    steps += found.steps;
    if (found.signature.returnAddress || !found.wantedHelpers.empty())
      callees.pointedTo[entry] = found.signature;
  }
  return callees.pointedTo.size() > before;
}

/// Finds the helpers' signatures, from the guess that none returns. Returns
/// whether they settled.
bool Survey::settleHelpers() {
  while (!unsettled.empty() && steps < maxSteps) {
    const CodeBlock *entry = unsettled.pop_back_val();
    Exploration &found = helpers[entry] =
        exploreHelper(program, callees, helperInput, *entry);
    if (!found.wantedHelpers.empty())
      unsettled.insert(entry);
    absorb(found);
    if (std::exchange(callees.helpers[entry], found.signature) !=
        found.signature)
      for (const auto &[caller, explored] : helpers)
        if (explored.calledHelpers.contains(entry))
          unsettled.insert(caller);
  }
  size_t size = 0;
  for (const Exploration &found : llvm::make_second_range(helpers))
    size += found.steps;
  return unsettled.empty() && size <= maxStepsInProgram;
}

/// Explores the inputs at `indices`. Each gets an equal share of the steps, and
/// then those that outgrew it share them again.
void Survey::exploreSome(llvm::ArrayRef<Input> inputs,
                         llvm::ArrayRef<size_t> indices,
                         std::vector<Exploration> &results) {
  std::vector<size_t> open = indices;
  for (size_t limit = 0, pass = 0; pass < 2 && !open.empty(); ++pass) {
    size_t share =
        std::min(maxStepsInProgram / open.size(), maxStepsInFunction);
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
  for (unsigned round = 0; round < maxRounds && steps < maxSteps; ++round) {
    if (addPointedTo())
      unsettled.insert_range(llvm::make_first_range(helpers));
    else if (unsettled.empty())
      break;
    if (!settleHelpers()) {
      callees = {};
      helpers.clear();
      round = maxRounds;
    }
    std::erase_if(open, [&](size_t i) {
      return !results[i].hasComputedJump && results[i].calledHelpers.empty() &&
             results[i].wantedHelpers.empty();
    });
    exploreSome(inputs, open, results);
  }
  // Nothing calls a helper that was wanted only in the last round.
  std::erase_if(callees.helpers, [&](const auto &helper) {
    return !helpers.contains(helper.first);
  });

  std::vector<FlowGraph> graphs;
  graphs.reserve(results.size());
  for (Exploration &found : results)
    graphs.push_back(std::move(found.graph));
  std::vector<FlowGraph *> all;
  llvm::append_range(all, llvm::make_pointer_range(graphs));
  for (Exploration &found : llvm::make_second_range(helpers))
    all.push_back(&found.graph);
  limitOperations(all);
  return graphs;
}
