//===- Series.cpp - Elements of arrays that a loop filled -----------------===//

#include "lib/Memory/Series.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

namespace {
/// Computes values of a loop's body again, for a given run.
class Replay {
public:
  Replay(Analysis &analysis, const Loop &loop, const Linear &run, int64_t epoch,
         Operation *at)
      : analysis(analysis), values(analysis.values), loop(loop), epoch(epoch),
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

  Value clone(const Atom &atom) {
    Operation *op = atom.value.getDefiningOp();
    bool isStable =
        isa_and_present<evm::ArithmeticOp, evm::HashOp, evm::CallDataLoadOp>(
            op) ||
        (atom.recipe.opcode == Opcode::SLoad && atom.recipe.context == epoch);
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
  int64_t epoch;
  Operation *at;
  llvm::SmallDenseMap<const Atom *, std::optional<Linear>> done;
};
} // namespace

Value memory::buildElement(Analysis &analysis, const Write &series,
                           const Linear &index, int64_t epoch, Operation *at) {
  return Replay(analysis, *series.loop, index, epoch, at).build(series.value);
}
