//===- ArgumentTypes.cpp - Argument types from how the code decodes them --===//

#include "lib/Memory/ArgumentTypes.h"

#include "lib/Memory/WordTypes.h"

#include <map>
#include <numeric>

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;
using Kind = AbiType::Kind;

/// Words that are all the same argument, or the same field of elements.
using Group = SmallVector<CalldataWord *, 2>;
using Fields = std::map<int64_t, Group>;

constexpr int64_t maxFields = 256;

namespace {
class TypeFinder {
public:
  explicit TypeFinder(Values &values);

  AbiType findArguments(CalldataWord &root);

private:
  AbiType findType(const Group &words);
  AbiType findPointee(const Group &offsets);
  AbiType findTuple(const Fields &fields, int64_t leastSize);
  int64_t findCheckedSize(const Linear &start);

  /// The addresses up to which the code compares the size of calldata.
  SmallVector<Linear> checkedEnds;
};
} // namespace

/// The form of `value`, with a difference in it written out.
static Linear expandDifference(Values &values, Value value) {
  Linear form = values.formOf(value);
  if (form.terms.size() != 1 || form.terms[0].factor != 1)
    return form;
  const Recipe &recipe = form.terms[0].atom->recipe;
  if (recipe.opcode != Opcode::Sub)
    return form;
  return values.subtract(recipe.first, recipe.second) + form.offset;
}

TypeFinder::TypeFinder(Values &values) {
  Value size = values.builder.env(Opcode::CallDataSize);
  llvm::SetVector<Value> sums;
  sums.insert(size);
  for (size_t i = 0; i < sums.size(); ++i) {
    for (Operation *user : sums[i].getUsers()) {
      if (isa<evm::AddOp, evm::SubOp>(user))
        sums.insert(user->getResult(0));
      if (!isa<evm::LtOp, evm::SLtOp>(user) || user->getOperand(0) != sums[i])
        continue;
      // size - start < n, or size < end.
      Linear start = values.subtract(values.formOf(size),
                                     expandDifference(values, sums[i]));
      checkedEnds.push_back(
          values.add(start, values.formOf(user->getOperand(1))));
    }
  }
}

static bool holdsStrings(const CalldataWord *word) {
  return llvm::any_of(word->children, [](const CalldataWord *child) {
    return !child->contents.empty() || holdsStrings(child);
  });
}

/// The greatest common divisor of `step` and the factors of `sum`.
static int64_t refineStep(int64_t step, const Linear &sum) {
  for (const Term &term : sum.terms)
    step = std::gcd(step, term.factor);
  return step;
}

/// The bytes that each unit of `length` stands for, going by its uses, or 0.
static int64_t findElementSize(Value length) {
  int64_t size = 0;
  for (Operation *user : length.getUsers()) {
    const Word *amount =
        user->getNumOperands() == 2
            ? evm::getConstant(user->getOperand(user->getOperand(0) == length))
            : nullptr;
    if (amount && isa<evm::ShlOp>(user) && *amount >= 5 && *amount < 16)
      size = std::max<int64_t>(size, 1 << amount->low64());
    if (amount && isa<evm::MulOp>(user) && *amount < maxFields * wordSize &&
        amount->low64() % wordSize == 0)
      size = std::max<int64_t>(size, amount->low64());
  }
  return size;
}

/// The size in words that the decoder demands of calldata from `start` on.
int64_t TypeFinder::findCheckedSize(const Linear &start) {
  int64_t size = 0;
  for (const Linear &end : checkedEnds)
    if (end.terms == start.terms && (end.offset - start.offset) % wordSize == 0)
      size = std::max(size, (end.offset - start.offset) / wordSize);
  return size;
}

AbiType TypeFinder::findTuple(const Fields &fields, int64_t leastSize) {
  int64_t size =
      std::max(leastSize, fields.empty() ? 0 : fields.rbegin()->first + 1);
  AbiType tuple;
  for (int64_t i = 0; i < std::min(size, maxFields); ++i) {
    auto field = fields.find(i);
    tuple.elements.push_back(
        findType(field == fields.end() ? Group() : field->second));
  }
  return tuple;
}

static Fields getFields(ArrayRef<CalldataWord *> words, int64_t start,
                        int64_t period) {
  Fields fields;
  for (CalldataWord *word : words) {
    int64_t index = word->position.offset / wordSize - start;
    if (word->position.isMultipleOf(wordSize) && index >= 0 &&
        (period || (word->position.isConstant() && index < maxFields)))
      fields[period ? index % period : index].push_back(word);
  }
  return fields;
}

AbiType TypeFinder::findPointee(const Group &offsets) {
  Group words;
  int64_t step = 0, elementSize = 0, checkedSize = 0;
  bool isText = false;
  for (CalldataWord *offset : offsets) {
    if (!offset->isOffset())
      continue;
    llvm::append_range(words, offset->children);
    for (auto [position, size] : offset->copies)
      step = refineStep(step, size);
    checkedSize = std::max(checkedSize, findCheckedSize(*offset->target));
    isText |= !offset->contents.empty();
  }
  bool hasFields = checkedSize > 1;
  for (CalldataWord *word : words) {
    step = refineStep(step, word->position);
    if (word->position == 0) {
      elementSize = std::max(elementSize, findElementSize(word->load));
      hasFields |= word->isOffset();
    }
  }
  if (step == 0)
    step = elementSize;
  bool hasStrings = llvm::any_of(offsets, holdsStrings);
  if (hasFields || (hasStrings && step == 0))
    return findTuple(getFields(words, 0, 0), checkedSize);
  if (!hasStrings && (step == 0 || step % wordSize != 0))
    return {isText ? Kind::String : Kind::Bytes, 0, {}};
  int64_t period = std::clamp<int64_t>(step / wordSize, 1, maxFields);
  AbiType element = findTuple(getFields(words, 1, period), period);
  return {Kind::Array, 0, {period == 1 ? element.elements[0] : element}};
}

AbiType TypeFinder::findType(const Group &words) {
  if (llvm::any_of(words, std::mem_fn(&CalldataWord::isOffset)))
    return findPointee(words);
  return inferWordType(words);
}

AbiType TypeFinder::findArguments(CalldataWord &root) {
  return findTuple(getFields(root.children, 0, 0),
                   findCheckedSize(*root.target));
}

AbiType memory::inferArgumentTypes(Values &values, CalldataWord &root) {
  return TypeFinder(values).findArguments(root);
}
