//===- Series.cpp - Elements of arrays that a loop filled -----------------===//

#include "lib/Memory/Series.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

namespace {
/// Computes values of a loop's body again, for a given run.
class Replay {
public:
  Replay(Analysis &analysis, const Loop &loop, const Linear &run,
         const Epochs &epochs, Operation *at)
      : analysis(analysis), values(analysis.values), loop(loop), epochs(epochs),
        at(at) {
    done[loop.counter] = run;
  }

  Value build(Value value) {
    std::optional<Linear> form = build(values.formOf(value));
    if (!form || !values.isAvailable(*form, at))
      return nullptr;
    return values.materialize(*form, at);
  }

private:
  static constexpr unsigned maxAtoms = 64;

  std::optional<Linear> build(const Linear &sum) {
    Linear result = sum.offset;
    for (const Term &term : sum.terms) {
      std::optional<Linear> part = build(*term.atom);
      if (!part)
        return std::nullopt;
      result = values.add(result, *part, term.factor);
    }
    return result;
  }

  std::optional<Linear> build(const Atom &atom) {
    if (!loop.varies(atom.form()) && values.isAvailable(atom.value, at))
      return atom.form();
    if (auto [known, isNew] = done.try_emplace(&atom); !isNew)
      return known->second;
    if (done.size() > maxAtoms || atom.base != 0)
      return std::nullopt;
    Value copy = clone(atom);
    if (!copy)
      return std::nullopt;
    return done[&atom] = values.formOf(copy);
  }

  /// The identity of the string argument whose bytes start at `address`.
  Value cloneContent(const Linear &address) {
    std::optional<Linear> start = build(address);
    if (!start || !values.isAvailable(*start, at))
      return nullptr;
    Value length = analysis.calldata.load(*start - wordSize, at);
    return analysis.calldata.getContent(*start, values.formOf(length), at);
  }

  Value clone(const Atom &atom) {
    if (atom.recipe.opcode == Opcode::CallDataCopy)
      return cloneContent(atom.recipe.first);
    Operation *op = atom.value.getDefiningOp();
    bool isStable =
        isa_and_present<evm::ArithmeticOp, evm::HashOp, evm::CallDataLoadOp>(
            op) ||
        (atom.recipe.opcode == Opcode::SLoad &&
         atom.recipe.context == epochs.ofSlot(atom.recipe.first));
    if (!isStable)
      return nullptr;
    SmallVector<Value, 3> operands;
    for (Value operand : op->getOperands())
      if (!operands.emplace_back(build(operand)))
        return nullptr;
    if (isa<evm::CallDataLoadOp>(op))
      return analysis.calldata.load(values.formOf(operands[0]), at);
    analysis.builder.moveTo(at);
    Operation *copy = analysis.builder.clone(*op);
    copy->setOperands(operands);
    return copy->getResult(0);
  }

  Analysis &analysis;
  Values &values;
  const Loop &loop;
  const Epochs &epochs;
  Operation *at;
  llvm::SmallDenseMap<const Atom *, std::optional<Linear>> done;
};
} // namespace

Value memory::buildElement(Analysis &analysis, const Element &element,
                           const Epochs &epochs, Operation *at) {
  return Replay(analysis, *element.loop, element.run, epochs, at)
      .build(element.value);
}

bool memory::isObject(Analysis &analysis, const Element &element) {
  const Allocation *origin = analysis.values.factOf(element.value).origin;
  return element.loop->keepsObjects && origin &&
         origin->id > element.loop->objects->id;
}

std::optional<RangeInRun>
memory::findInRun(Analysis &analysis, const Loop &loop, const Range &range) {
  if (!loop.keepsObjects)
    return std::nullopt;
  Values &values = analysis.values;
  std::optional<Linear> run;
  const Allocation *origin = nullptr;
  auto translate = [&](const Linear &outside) -> std::optional<Linear> {
    Linear inside = outside.offset;
    for (const Term &term : outside.terms) {
      Element element = analysis.elements.lookup(term.atom);
      Fact fact{term.atom->form()};
      if (element.loop == &loop && run.value_or(element.run) == element.run) {
        run = element.run;
        fact = values.factOf(element.value);
      } else if (loop.varies(fact.form)) {
        return std::nullopt;
      }
      origin = origin ? origin : fact.origin;
      inside = values.add(inside, fact.form, term.factor);
    }
    return inside;
  };
  std::optional<Linear> begin = translate(range.begin);
  std::optional<Linear> end = translate(range.end);
  if (!begin || !end || !origin)
    return std::nullopt;
  Block *last = loop.backEdges[0].from;
  const State &state = analysis.history.exits.at(last);
  return RangeInRun{analysis.heap.locate({*begin, Value(), origin},
                                         values.subtract(*end, *begin),
                                         state.open),
                    *run, state.memory, &last->back()};
}
