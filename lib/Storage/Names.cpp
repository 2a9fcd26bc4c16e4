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

/// Such as "var3", "immutable0", or for a hashed slot, "var_5d382bbc".
static std::string getPlainName(const Cell &cell) {
  constexpr unsigned hashDigits = 8;
  StringRef place =
      cell.place == bmg::Place::Storage ? "var" : stringifyPlace(cell.place);
  if (cell.slot.fitsIn64())
    return place.str() + cell.slot.toDecimal();
  return (place + "_" + StringRef(cell.slot.toHex()).take_back(hashDigits))
      .str();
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

namespace {
/// A field that a function returns as it is.
struct Returned {
  const Target *target;
  const Field *field;
  StringRef name;
};
} // namespace

static StringRef getName(evm::FuncOp function, StringRef list, size_t index) {
  auto names = function->getAttrOfType<ArrayAttr>(list);
  auto name = names && index < names.size() ? dyn_cast<StringAttr>(names[index])
                                            : nullptr;
  return name ? name.getValue().trim('_') : "";
}

static const Target *getOnlyTarget(const Access &access) {
  return access.isUnderstood() && access.targets.size() == 1
             ? access.targets.data()
             : nullptr;
}

static std::optional<Returned> findField(Value word, ArrayRef<Access> accesses,
                                         PieceAnalysis &pieces) {
  // A boolean is tested twice, and a signed number extended.
  while (
      isa_and_present<evm::IsZeroOp, evm::SignExtendOp>(word.getDefiningOp())) {
    Operation *op = word.getDefiningOp();
    if (isa<evm::IsZeroOp>(op) &&
        !(op = op->getOperand(0).getDefiningOp<evm::IsZeroOp>()))
      return std::nullopt;
    word = op->getOperands().back();
  }
  Pieces value = pieces.get(word);
  if (value.pieces.size() != 1)
    return std::nullopt;
  const Piece &piece = value.pieces[0];
  unsigned low = piece.getSourceMask().countTrailingZeros();
  for (const Access &access : accesses)
    if (const Target *target = getOnlyTarget(access);
        target && access.op == piece.source.getDefiningOp())
      for (const Field &field : target->cell->fields)
        if (field.kind == VarKind::Value && field.range.low == low)
          return Returned{target, &field};
  return std::nullopt;
}

/// Strings are matched by the order in which they are read.
static SmallVector<Returned> findReturned(evm::FuncOp function,
                                          ArrayRef<Access> accesses,
                                          PieceAnalysis &pieces) {
  SmallVector<Returned> returned;
  auto add = [&](const Returned &next) {
    if (llvm::none_of(returned,
                      [&](const Returned &r) { return r.field == next.field; }))
      returned.push_back(next);
  };
  for (const Access &access : accesses)
    if (const Target *target = getOnlyTarget(access);
        target && target->isStringData)
      add({target, &target->cell->fields[1],
           getName(function, "strings", returned.size())});
  for (Block &block : function.getBody()) {
    auto words = dyn_cast_if_present<evm::WordsOp>(block.back().getPrevNode());
    if (!words || !isa<evm::ReturnOp>(block.back()))
      continue;
    for (auto [i, word] : llvm::enumerate(words.getWords()))
      if (std::optional<Returned> found = findField(word, accesses, pieces))
        add({found->target, found->field, getName(function, "outputs", i)});
  }
  return returned;
}

/// Whether each key of `target` is an argument, and not found by a search.
static bool isKeyedByArguments(const Target &target) {
  return llvm::all_of(target.keys, [](const Sum &key) {
    return key.terms.size() == 1 && !isa<BlockArgument>(key.terms[0].index) &&
           !key.terms[0].index.getDefiningOp<evm::SLoadOp>();
  });
}

void Labeller::Name::offer(std::string candidate, unsigned candidateRank) {
  if (!candidate.empty() && candidateRank > rank)
    *this = {std::move(candidate), candidateRank};
}

void Labeller::learn(evm::FuncOp function, ArrayRef<Access> accesses,
                     PieceAnalysis &pieces) {
  if (!function.getSignature() ||
      function.getMutability() > evm::Mutability::View)
    return;
  auto [name, parameters] = function.getSignature()->split('(');
  size_t numParameters = parameters == ")" ? 0 : parameters.count(',') + 1;
  unsigned rank = hasVerb(name) ? 2 : 3;
  SmallVector<Returned> returned = findReturned(function, accesses, pieces);
  auto outputs = function->getAttrOfType<ArrayAttr>("outputs");
  bool isSingle = returned.size() == 1 && (!outputs || outputs.size() == 1);
  bool hasOneRoot = llvm::all_of(returned, [&](const Returned &read) {
    return read.target->cell->slot == returned[0].target->cell->slot;
  });
  for (auto [target, field, output] : returned) {
    const Cell &cell = *target->cell;
    bool isLookedUp =
        cell.steps.size() == numParameters && isKeyedByArguments(*target);
    if (cell.steps.empty() && isSingle && isLookedUp)
      fields[field].offer(withoutVerb(name), rank);
    else if (!isSingle && (cell.steps.empty() || hasOneRoot))
      fields[field].offer(output.str(), cell.steps.empty() ? 1 : rank);
    if (!cell.steps.empty() && isLookedUp && hasOneRoot)
      roots[cell.slot].offer(withoutVerb(name), rank);
  }
}

void Labeller::apply(Layout &layout) const {
  for (Cell &cell : layout) {
    auto root = roots.find(cell.slot);
    bool hasRoot = root != roots.end() && cell.place == bmg::Place::Storage;
    std::string stem = hasRoot ? root->second.text : getPlainName(cell);
    for (Field &field : cell.fields) {
      std::string own =
          fields.lookup(cell.isString() ? &cell.fields[1] : &field).text;
      if (!own.empty())
        setLabel(field, cell.steps.empty() ? own : stem + "." + own);
      else if (hasRoot)
        setLabel(field, stem + getSuffix(cell, field));
    }
  }
}

void storage::labelImmutable(evm::FuncOp function, Field &field) {
  StringRef signature = function.getSignature().value_or("");
  if (function.getMutability() <= evm::Mutability::View &&
      signature.consume_back("()") && field.label.empty())
    setLabel(field, withoutVerb(signature));
}

SymbolNamer::SymbolNamer(evm::ContractOp contract)
    : context(contract.getContext()) {
  for (auto symbol : contract.getOps<SymbolOpInterface>())
    taken.insert(symbol.getName());
}

FlatSymbolRefAttr SymbolNamer::getSymbol(const Cell &cell, const Field &field) {
  std::string stem = "var." + field.label;
  if (field.label.empty()) {
    Field named = field;
    setLabel(named, getPlainName(cell) + getSuffix(cell, field));
    stem = named.label;
  }
  std::string name = stem;
  for (unsigned copy = 2; !taken.insert(name).second; ++copy)
    name = stem + "$" + std::to_string(copy);
  return FlatSymbolRefAttr::get(context, name);
}
