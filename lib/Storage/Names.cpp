//===- Names.cpp - Symbols and labels for variables -----------------------===//

#include "lib/Storage/Names.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::storage;
using bmg::VarKind;

/// Where `field` lies under its root, as in ".2", "_160" or ".0.length".
static std::string getSuffix(const Cell &cell, const Field &field) {
  ArrayRef<Step> steps = cell.steps;
  bool isPlain = field.kind != VarKind::ArrayLength && !field.range.low;
  while (isPlain && !steps.empty() && !steps.back().offset &&
         steps.back().stride == 1)
    steps = steps.drop_back();
  std::string suffix;
  for (const Step &step : steps)
    suffix += "." + std::to_string(step.offset);
  if (field.range.low)
    suffix += "_" + std::to_string(field.range.low);
  return suffix;
}

static void setLabel(Field &field, const Twine &name) {
  bool isLength =
      field.kind == VarKind::ArrayLength || field.kind == VarKind::StringLength;
  field.label = (name + (isLength ? ".length" : "")).str();
}

/// A variable's own getter has its name; one that is written out has a verb.
static bool hasVerb(StringRef name) {
  return name.size() > 3 && name.starts_with("get");
}

static std::string withoutVerb(StringRef name) {
  return hasVerb(name) ? llvm::toLower(name[3]) + name.drop_front(4).str()
                       : name.str();
}

/// Whether each key of `target` is an argument, and not found by a search.
static bool isKeyedByArguments(const Target &target) {
  return llvm::all_of(target.keys, [](const Sum &key) {
    return key.terms.size() == 1 && !isa<BlockArgument>(key.terms[0].index) &&
           !key.terms[0].index.getDefiningOp<evm::SLoadOp>();
  });
}

using FieldOfCell = std::pair<Cell *, Field *>;

/// The fields that a function returns as they are; none if it computes or
/// writes.
static SmallVector<FieldOfCell> findReturnedFields(ArrayRef<Access> accesses) {
  llvm::SmallSetVector<FieldOfCell, 4> values, lengths;
  for (const Access &access : accesses) {
    if (access.stored || !access.isUnderstood() || access.targets.size() != 1 ||
        !isKeyedByArguments(access.targets[0]))
      return {};
    Cell *cell = access.targets[0].cell;
    for (Field &field : cell->fields) {
      auto overlaps = [&](BitRange range) {
        return range.low < field.range.high && field.range.low < range.high;
      };
      if (field.kind == VarKind::ArrayLength)
        lengths.insert({cell, &field});
      else if (cell->isString() ? field.kind == VarKind::StringContent
                                : llvm::any_of(access.ranges, overlaps))
        values.insert({cell, &field});
    }
    if (cell->isWhole() && cell->fields[0].kind == VarKind::Value &&
        llvm::any_of(access.op->getUsers(), [](Operation *user) {
          return isa<evm::ArithmeticOp>(user) &&
                 !isa<evm::AndOp, evm::ShrOp>(user);
        }))
      return {};
  }
  return SmallVector<FieldOfCell>(values.getArrayRef());
}

void storage::labelFromGetter(evm::FuncOp function, ArrayRef<Access> accesses) {
  if (!function.getSignature() ||
      function.getMutability() > evm::Mutability::View)
    return;
  auto [name, parameters] = function.getSignature()->split('(');
  size_t numParameters = parameters == ")" ? 0 : parameters.count(',') + 1;
  SmallVector<FieldOfCell> fields = findReturnedFields(accesses);
  auto isLookedUp = [&](FieldOfCell read) {
    return read.first->steps.size() == numParameters &&
           (!numParameters || read.first->slot == fields[0].first->slot);
  };
  if (fields.empty() || !llvm::all_of(fields, isLookedUp))
    return;
  if (hasVerb(name) && llvm::any_of(fields, [](FieldOfCell read) {
        return !read.second->label.empty();
      }))
    return;
  std::string root = withoutVerb(name);

  auto outputs = function->getAttrOfType<ArrayAttr>("outputs");
  bool areNamed = outputs && outputs.size() == fields.size();
  for (auto [i, read] : llvm::enumerate(fields)) {
    auto [cell, field] = read;
    auto output = areNamed ? dyn_cast<StringAttr>(outputs[i]) : StringAttr();
    if (fields.size() == 1)
      setLabel(*field, root);
    else if (output && !output.empty())
      setLabel(*field, root + "." + output.getValue());
    else if (numParameters)
      setLabel(*field, root + getSuffix(*cell, *field));
    if (cell->isString() && !field->label.empty())
      setLabel(cell->fields[0], field->label);
  }
}

void storage::labelImmutable(evm::FuncOp function, Field &field) {
  StringRef signature = function.getSignature().value_or("");
  if (function.getMutability() <= evm::Mutability::View &&
      signature.consume_back("()") && field.label.empty())
    setLabel(field, withoutVerb(signature));
}

void storage::spreadLabels(Layout &layout) {
  std::map<Word, std::string> roots;
  for (const Cell &cell : layout)
    for (const Field &field : cell.fields)
      if (!cell.steps.empty() && !field.label.empty())
        roots.emplace(cell.slot, StringRef(field.label).split('.').first);
  for (Cell &cell : layout)
    if (auto root = roots.find(cell.slot);
        root != roots.end() && cell.place == bmg::Place::Storage)
      for (Field &field : cell.fields)
        if (field.label.empty())
          setLabel(field, root->second + getSuffix(cell, field));
}

SymbolNamer::SymbolNamer(evm::ContractOp contract)
    : context(contract.getContext()) {
  for (auto symbol : contract.getOps<SymbolOpInterface>())
    taken.insert(symbol.getName());
}

FlatSymbolRefAttr SymbolNamer::getSymbol(const Cell &cell, const Field &field) {
  constexpr unsigned hashDigits = 8;
  std::string stem = "var." + field.label;
  if (field.label.empty()) {
    std::string slot = cell.slot.fitsIn64()
                           ? cell.slot.toDecimal()
                           : "_" + cell.slot.toHex(64).substr(66 - hashDigits);
    Field named = field;
    setLabel(named,
             (cell.place == bmg::Place::Storage ? "var"
                                                : stringifyPlace(cell.place)) +
                 slot + getSuffix(cell, field));
    stem = named.label;
  }
  std::string name = stem;
  for (unsigned copy = 2; !taken.insert(name).second; ++copy)
    name = stem + "$" + std::to_string(copy);
  return FlatSymbolRefAttr::get(context, name);
}
