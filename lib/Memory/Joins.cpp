//===- Joins.cpp - Values and memory where paths meet ---------------------===//

#include "lib/Memory/Joins.h"

#include "lib/Memory/Loops.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

BlockArgument memory::addArgument(Analysis &analysis, Block *block,
                                  ArrayRef<Edge> edges,
                                  ArrayRef<Value> incoming) {
  evm::FoldingBuilder &builder = analysis.builder;
  BlockArgument argument =
      block->addArgument(builder.getWordType(), builder.getUnknownLoc());
  for (const Edge &edge : getEdgesInto(block)) {
    const Edge *listed = llvm::find(edges, edge);
    Value value = listed != edges.end() ? incoming[listed - edges.begin()]
                  : analysis.flow.isBackEdge(edge) ? argument
                                                   : builder.constant(0);
    edge.getOperands().append(value);
  }
  return argument;
}

/// The atom that is zero whenever `edge` is taken, or null.
static const Atom *getZeroOn(Values &values, const Edge &edge) {
  auto branch = dyn_cast<evm::CondBranchOp>(edge.from->back());
  if (!branch)
    return nullptr;
  auto [tested, negated] = values.stripNegations(branch.getCondition());
  return (edge.index == 0) == negated ? values.formOf(tested).getAtom()
                                      : nullptr;
}

/// A form that fits each edge. Code that skips an empty string also skips
/// adding its length.
static std::optional<Linear> getCommonForm(Values &values, ArrayRef<Edge> edges,
                                           ArrayRef<Fact> facts) {
  Linear longest = facts[0].form;
  for (const Fact &fact : facts)
    if (fact.form.terms.size() > longest.terms.size())
      longest = fact.form;
  for (auto [edge, fact] : llvm::zip_equal(edges, facts)) {
    if (fact.form == longest)
      continue;
    const Atom *zero = getZeroOn(values, edge);
    if (!zero || values.substitute(longest, zero, 0) != fact.form)
      return std::nullopt;
  }
  return longest;
}

/// The recipe of a value that is one of two, by the branch that leads to them.
static std::optional<Recipe>
findChoice(Analysis &analysis, ArrayRef<Edge> edges, ArrayRef<Fact> facts) {
  Block *block = edges[0].getTarget();
  Block *fork = analysis.flow.getDominator(block);
  auto branch = dyn_cast<evm::CondBranchOp>(fork->back());
  if (!branch || edges.size() != 2 || analysis.flow.isHeader(block))
    return std::nullopt;
  auto follows = [&](const Edge &edge, unsigned index) {
    Block *side = branch->getSuccessor(index);
    return edge == Edge{fork, index} ||
           (side->getSinglePredecessor() &&
            analysis.flow.dominance.dominates(side, edge.from));
  };
  const Atom *tested = analysis.values.formOf(branch.getCondition()).getAtom();
  for (unsigned first : {0, 1})
    if (tested && follows(edges[first], 0) && follows(edges[1 - first], 1))
      return Recipe{Opcode::JumpI, facts[first].form, facts[1 - first].form,
                    tested->id};
  return std::nullopt;
}

static void defineArgument(Analysis &analysis, BlockArgument argument,
                           ArrayRef<Edge> edges, ArrayRef<Value> incoming) {
  Values &values = analysis.values;
  auto facts = llvm::map_to_vector<4>(
      incoming, [&](Value value) { return values.factOf(value); });
  const Allocation *origin = facts[0].origin;
  for (const Fact &fact : facts)
    if (fact.origin != origin)
      origin = nullptr;
  if (llvm::all_equal(llvm::map_range(facts, std::mem_fn(&Fact::canonical))))
    return values.define(argument, {facts[0].form, facts[0].canonical, origin});
  if (std::optional<Linear> form = getCommonForm(values, edges, facts))
    return values.define(argument, {*form, argument, origin});

  SmallVector<const Allocation *, 4> allocations;
  Linear least = facts[0].form;
  unsigned reach = 0;
  for (auto [edge, fact] : llvm::zip_equal(edges, facts)) {
    const Allocation *open = analysis.history.exits.at(edge.from).open;
    Range range = analysis.heap.locate(fact, 1, open);
    allocations.push_back(range.allocation);
    least = values.meet(least, fact.form);
    // The open allocation may get a new id at this join.
    if (range.oldest > 0)
      reach = std::max(reach,
                       range.allocation == open ? anyAllocation : range.newest);
  }
  if (allocations[0] && llvm::all_equal(allocations))
    values.defineAtom(argument, least, 1, origin);
  else if (auto choice =
               reach ? std::nullopt : findChoice(analysis, edges, facts))
    values.defineByRecipe(argument, *choice);
  else
    values.defineAtom(argument).reach = reach;
}

Value memory::mergeValues(Analysis &analysis, Block *block,
                          ArrayRef<Edge> edges, ArrayRef<Value> incoming) {
  auto resolve = [&](Value value) { return analysis.values.resolve(value); };
  if (llvm::all_equal(llvm::map_range(incoming, resolve))) {
    bool isShared = llvm::all_equal(incoming);
    return isShared ? incoming[0] : resolve(incoming[0]);
  }
  BlockArgument argument = addArgument(analysis, block, edges, incoming);
  defineArgument(analysis, argument, edges, incoming);
  return argument;
}

static void mergeFreePointers(Analysis &analysis, Block *block,
                              ArrayRef<Edge> edges, State &state) {
  Values &values = analysis.values;
  SmallVector<Value, 4> pointers;
  for (const Edge &edge : edges) {
    const State &exit = analysis.history.exits.at(edge.from);
    pointers.push_back(exit.freePointer);
    state.open = Heap::getCommonAncestor(state.open, exit.open);
  }
  if (llvm::is_contained(pointers, Value()))
    state.freePointer = nullptr;
  if (!state.freePointer)
    return;
  if (!llvm::all_equal(pointers)) {
    Linear least = values.formOf(pointers[0]);
    for (Value pointer : pointers)
      least = values.meet(least, values.formOf(pointer));
    state.freePointer = addArgument(analysis, block, edges, pointers);
    values.defineAtom(state.freePointer, least);
  }
  state.open =
      analysis.heap.advance(state.open, values.formOf(state.freePointer));
}

/// Where each way of copying a stored string decodes its own length, an
/// argument of the join holds that, or the end. Returns `copy` in terms of it,
/// or null.
static const Write *mergeLengths(Analysis &analysis, const Join &join,
                                 const Write &copy) {
  Values &values = analysis.values;
  Linear length = values.subtract(copy.range.end, copy.range.begin);
  for (BlockArgument argument : join.block->getArguments()) {
    for (const Linear &base : {Linear(), copy.range.begin}) {
      auto lengths = llvm::map_to_vector(join.edges, [&](const Edge &edge) {
        return values.subtract(values.formOf(edge.getOperand(argument)), base);
      });
      if (!join.mergesArguments || !llvm::is_contained(lengths, length) ||
          llvm::all_equal(lengths) ||
          !llvm::all_of(lengths, [&](const Linear &each) {
            return findStringHeader(values, each) == copy.value.getDefiningOp();
          }))
        continue;
      Write &merged =
          analysis.history.addWrite(copy.previous, copy.source, copy.range);
      merged.value = copy.value;
      merged.range.end = values.add(
          copy.range.begin, values.subtract(values.formOf(argument), base));
      return &merged;
    }
  }
  return nullptr;
}

/// The three ways to copy a string from storage (none, short and long) are one
/// write. The long way's loop names it.
static const Write *findStoredString(Analysis &analysis, const Join &join) {
  const auto *found = llvm::find_if(join.writes, [](const Write *write) {
    return write->source == Write::Source::StoredString;
  });
  if (found == join.writes.end())
    return nullptr;
  // The branches that pick the way follow the load of the header, and nothing
  // that the source code wrote comes between.
  const Write *copy = *found;
  for (const Write *other : join.writes)
    if (other != copy && other->range.newest > 0 &&
        other->range.begin != copy->range.begin)
      return nullptr;
  if (const Write *merged = mergeLengths(analysis, join, *copy))
    return merged;
  Operation *start = &join.block->front();
  return analysis.values.isAvailable(copy->range.end, start) ? copy : nullptr;
}

/// A copy under `if (size != 0)` might as well be unconditional.
static const Write *findGuardedCopy(Analysis &analysis, const Join &join) {
  if (join.edges.size() != 2)
    return nullptr;
  Values &values = analysis.values;
  for (auto [skip, other] : {std::pair(join.edges[0], join.edges[1]),
                             std::pair(join.edges[1], join.edges[0])}) {
    const Atom *zero = getZeroOn(values, skip);
    if (!zero || analysis.history.exits.at(skip.from).memory != join.previous)
      continue;
    const Version *last = analysis.history.exits.at(other.from).memory;
    const auto *copy = dyn_cast_if_present<Write>(last);
    const Loop *loop = copy ? copy->loop : dyn_cast_if_present<Loop>(last);
    if (loop)
      copy = loop->writes.size() == 1 && loop->writes[0]->isSummary
                 ? loop->writes[0]
                 : nullptr;
    if (copy && llvm::is_contained(join.writes, copy) &&
        values.substitute(copy->range.end, zero, 0) == copy->range.begin)
      return copy;
  }
  return nullptr;
}

static const Version *joinVersions(Analysis &analysis, Block *block,
                                   ArrayRef<Edge> edges) {
  History &history = analysis.history;
  const Version *base =
      history.exits.at(analysis.flow.getDominator(block)).memory;
  Join &join = history.addJoin(base, block);
  join.edges.assign(edges.begin(), edges.end());
  join.mergesArguments = !analysis.flow.isHeader(block);
  history.collectWrites(join, edges, base);
  join.certain = findStoredString(analysis, join);
  if (join.certain) {
    llvm::erase_if(join.writes,
                   [](const Write *write) { return write->range.newest > 0; });
    join.writes.push_back(join.certain);
  } else {
    join.certain = findGuardedCopy(analysis, join);
  }
  return &join;
}

State memory::mergeStates(Analysis &analysis, Block *block,
                          ArrayRef<Edge> edges) {
  History &history = analysis.history;
  const State first = history.exits.at(edges[0].from);
  State state = first;
  // Even equal versions need a join, to follow pointers among the arguments.
  bool needsJoin = edges.size() > 1 && block->getNumArguments() > 0;
  bool heapsDiffer = false;
  for (const Edge &edge : edges.drop_front()) {
    const State &exit = history.exits.at(edge.from);
    needsJoin |= exit.memory != first.memory;
    heapsDiffer |=
        exit.freePointer != first.freePointer || exit.open != first.open;
    history.merge(state.epochs, exit.epochs);
    if (exit.lastCall != first.lastCall)
      state.lastCall = nullptr;
  }
  if (needsJoin)
    state.memory = joinVersions(analysis, block, edges);
  if (heapsDiffer)
    mergeFreePointers(analysis, block, edges, state);
  return state;
}

State memory::enterBlock(Analysis &analysis, Block *block,
                         ArrayRef<Edge> edges) {
  for (BlockArgument argument : block->getArguments()) {
    auto incoming = llvm::map_to_vector<4>(
        edges, [&](const Edge &edge) { return edge.getOperand(argument); });
    defineArgument(analysis, argument, edges, incoming);
  }
  return mergeStates(analysis, block, edges);
}
