//===- Rewriter.cpp - Replaces accesses of slots by those of variables ----===//

#include "lib/Storage/Rewriter.h"

#include "lib/Storage/Resolver.h"
#include "lib/Storage/Uses.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::storage;

Rewriter::Rewriter(evm::FoldingBuilder &builder, PieceAnalysis &pieces,
                   MutableArrayRef<Access> accesses)
    : builder(builder), pieces(pieces), accesses(accesses) {
  for (const Access &access : accesses)
    if (!access.stored)
      loads[access.op] = &access;
}

SmallVector<Rewriter::Part, 4> Rewriter::getParts(const Cell &cell) {
  SmallVector<Part, 4> parts;
  for (const Field &field : cell.fields)
    parts.push_back({field.symbol, field.range});
  if (cell.isPacked())
    for (unsigned bits = parts[0].range.size(), low = bits;
         low + bits <= Word::numBits; low += bits)
      parts.push_back({parts[0].symbol, {low, low + bits}});
  return parts;
}

Rewriter::Keys Rewriter::buildKeys(const Target &target, unsigned part) {
  Keys keys;
  for (const Sum &key : target.keys)
    keys.push_back(buildSum(builder, key));
  if (target.cell->isPacked()) {
    unsigned perSlot = Word::numBits / target.cell->steps.back().packedBits;
    keys.back() = buildSum(builder, {part, {{keys.back(), perSlot}}});
  }
  return keys;
}

Rewriter::Keys Rewriter::buildElementKeys(const Target &target) {
  Keys keys;
  for (const Sum &key : ArrayRef(target.keys).drop_back())
    keys.push_back(buildSum(builder, key));
  keys.push_back(target.access->element->index);
  return keys;
}

Value Rewriter::loadPart(const Target &target, FlatSymbolRefAttr symbol,
                         unsigned part) {
  Value &value = loadedParts[{&target, part}];
  if (!value) {
    OpBuilder::InsertionGuard guard(builder);
    Operation *op = target.access->op;
    builder.setInsertionPoint(op);
    value = bmg::LoadOp::create(builder, op->getLoc(), builder.getWordType(),
                                symbol, buildKeys(target, part));
  }
  return value;
}

Value Rewriter::choose(const Access &load,
                       function_ref<Value(const Target &)> get) {
  Value chosen = get(load.targets.back());
  for (const Target &target : ArrayRef(load.targets).drop_back())
    chosen = bmg::SelectOp::create(builder, builder.getLoc(), target.guard,
                                   get(target), chosen);
  return chosen;
}

Value Rewriter::unknown(StringRef reason) {
  return bmg::UnknownOp::create(builder, builder.getLoc(), reason,
                                ValueRange());
}

/// The load that gives `value`, if it must be put together from parts.
const Access *Rewriter::getSplitLoad(Value value) const {
  const Access *load = loads.lookup(value.getDefiningOp());
  auto isSplit = [](const Target &target) { return !target.cell->isWhole(); };
  return load && load->isUnderstood() && !isString(*load) &&
                 llvm::any_of(load->targets, isSplit)
             ? load
             : nullptr;
}

/// `value`, which has only the `possible` bits, shifted left and masked.
static Value place(evm::FoldingBuilder &builder, Value value,
                   const Word &possible, int shift, const Word &mask) {
  if (shift)
    value = builder.shift(shift < 0 ? Opcode::Shr : Opcode::Shl,
                          std::abs(shift), value);
  return (shifted(possible, shift) & ~mask).isZero()
             ? value
             : builder.mask(value, mask);
}

static Value merge(evm::FoldingBuilder &builder, Value merged, Value next) {
  return merged ? builder.build(Opcode::Or, {merged, next}) : next;
}

Value Rewriter::buildPiece(const Piece &piece) {
  const Access *load = getSplitLoad(piece.source);
  if (!load)
    return place(builder, piece.source, evm::getPossibleBits(piece.source),
                 piece.shift, piece.mask);
  return choose(*load, [&](const Target &target) {
    Value merged;
    for (auto [i, part] : llvm::enumerate(getParts(*target.cell)))
      if (!(part.range.mask() & piece.getSourceMask()).isZero())
        merged = merge(builder, merged,
                       place(builder, loadPart(target, part.symbol, i),
                             Word::lowBits(part.range.size()),
                             piece.shift + part.range.low, piece.mask));
    return merged ? merged : builder.constant(0);
  });
}

Value Rewriter::buildPieces(const Pieces &value) {
  Value merged;
  for (const Piece &piece : value.pieces)
    merged = merge(builder, merged, buildPiece(piece));
  return merged && value.constant.isZero()
             ? merged
             : merge(builder, merged, builder.constant(value.constant));
}

void Rewriter::rewriteLoad(const Access &load) {
  Value loaded = load.op->getResult(0);
  if (!load.isUnderstood()) {
    replacements[loaded] = unknown("load from an unknown slot");
    return;
  }
  if (isString(load) || load.isStringHead)
    return rewriteStringLoad(load);
  if (!getSplitLoad(loaded)) {
    replacements[loaded] = choose(load, [&](const Target &target) {
      return loadPart(target, target.cell->fields[0].symbol, 0);
    });
    return;
  }
  if (const Target &target = load.targets[0];
      target.cell->isPacked() && load.element) {
    Value element = bmg::LoadOp::create(builder, builder.getLoc(),
                                        target.cell->fields[0].symbol,
                                        buildElementKeys(target));
    for (Value down : load.element->values)
      replacements[down] = element;
    return;
  }

  SmallVector<OpOperand *> reads;
  PieceAnalysis::forEachRead(loaded,
                             [&](OpOperand &use) { reads.push_back(&use); });
  for (OpOperand *use : reads) {
    Value value = use->get();
    Operation *user = use->getOwner();
    Word demanded = PieceAnalysis::getDemandedBits(*use);
    if (isa<evm::SStoreOp, evm::TStoreOp>(user) && use->getOperandNumber() == 1)
      continue;
    if (!demanded.isAllOnes()) {
      builder.moveTo(user);
      narrowUses.emplace_back(use,
                              buildPieces(pieces.get(value).masked(demanded)));
    } else if (value != loaded && !replacements.contains(value)) {
      builder.moveTo(value.getDefiningOp());
      Value rebuilt = buildPieces(pieces.get(value));
      replacements[value] = rebuilt;
    }
  }
}

void Rewriter::storeParts(const Access &store, const Target &target) {
  Pieces value = pieces.get(store.stored);
  for (auto [i, part] : llvm::enumerate(getParts(*target.cell))) {
    Pieces field = value.masked(part.range.mask());
    if (field.constant.isZero() && field.pieces.size() == 1) {
      Piece &only = field.pieces[0];
      if (only.shift == 0 && only.mask == part.range.mask() &&
          isOldContent(only.source, store) &&
          isUndisturbed(only.source.getDefiningOp(), store.op))
        continue;
    }
    field = field.shiftedBy(-int(part.range.low));
    // The store drops the higher bits by itself.
    for (Piece &piece : field.pieces)
      if (!getSplitLoad(piece.source))
        piece.mask |= ~Word::lowBits(part.range.size());
    bool isPlain = target.cell->isWhole() &&
                   llvm::none_of(value.pieces, [&](const Piece &piece) {
                     return getSplitLoad(piece.source);
                   });
    bmg::StoreOp::create(
        builder, builder.getLoc(), part.symbol, buildKeys(target, i),
        isPlain ? store.stored : buildPieces(field), target.guard);
  }
}

void Rewriter::rewriteStore(const Access &store) {
  Location loc = builder.getLoc();
  if (!store.isUnderstood()) {
    bmg::ClobberOp::create(builder, loc, "store to an unknown slot",
                           store.isHashed, Value());
    return;
  }
  if (isString(store))
    return rewriteStringStore(store);
  const Word *word = evm::getConstant(store.stored);
  for (const Target &target : store.targets) {
    FlatSymbolRefAttr symbol = target.cell->fields[0].symbol;
    if (target.cell->isPacked() && store.element) {
      bmg::StoreOp::create(builder, loc, symbol, buildElementKeys(target),
                           store.element->values[0], target.guard);
    } else if (target.cell->isPacked() && word && word->isZero()) {
      Keys keys = buildKeys(target);
      Value from = keys.pop_back_val();
      bmg::ClearOp::create(builder, loc, symbol, keys, from,
                           builder.add(from, getParts(*target.cell).size()),
                           target.guard);
    } else {
      storeParts(store, target);
    }
  }
}

/// Erases the arithmetic that only served to compute `values`.
void Rewriter::eraseDead(SmallVectorImpl<Value> &values) {
  llvm::SmallSetVector<Operation *, 16> dead;
  auto consider = [&](Value value) {
    Operation *op = value.getDefiningOp();
    if (value.use_empty() &&
        isa_and_present<evm::ArithmeticOp, evm::HashOp>(op))
      dead.insert(op);
  };
  llvm::for_each(values, consider);
  while (!dead.empty()) {
    Operation *op = dead.pop_back_val();
    values.assign(op->operand_begin(), op->operand_end());
    op->erase();
    llvm::for_each(values, consider);
  }
  values.clear();
}

/// Whether `loaded` has a use that will outlast the planned replacements.
bool Rewriter::isStillRead(Value loaded) const {
  llvm::SmallSetVector<Value, 8> derived;
  derived.insert(loaded);
  for (unsigned i = 0; i < derived.size(); ++i) {
    for (Operation *user : derived[i].getUsers()) {
      if (isa<evm::SStoreOp, evm::TStoreOp, evm::SLoadOp, evm::TLoadOp>(user))
        continue;
      if (!isa<evm::ArithmeticOp, evm::HashOp>(user))
        return true;
      if (!replacements.contains(user->getResult(0)))
        derived.insert(user->getResult(0));
    }
  }
  return false;
}

void Rewriter::finish() {
  SmallVector<Value> unused;
  for (auto [use, value] : narrowUses) {
    unused.push_back(use->get());
    use->set(value);
  }
  for (const Access &access : accesses) {
    if (access.stored || replacements.contains(access.op->getResult(0)))
      continue;
    Value loaded = access.op->getResult(0);
    builder.moveTo(access.op);
    Value whole = !isStillRead(loaded) ? builder.constant(0)
                  : isString(access) ? unknown("bytes of a string")
                                     : buildPiece({loaded, 0, Word::allOnes()});
    replacements[loaded] = whole;
  }

  for (auto [old, value] : replacements) {
    // A replacement may itself be an old value.
    for (Value next; (next = replacements.lookup(value)) && next != value;)
      value = next;
    old.replaceAllUsesWith(value);
    if (!loads.contains(old.getDefiningOp()))
      unused.push_back(old);
  }
  for (const Access &access : accesses) {
    if (evm::StoreStringOp assignment = access.getAssignment())
      assignment.erase();
    llvm::append_range(unused, access.op->getOperands());
    access.op->erase();
  }
  eraseDead(unused);
}

void Rewriter::run() {
  for (const Access &access : accesses) {
    builder.moveTo(access.op);
    if (access.stored)
      rewriteStore(access);
    else
      rewriteLoad(access);
  }
  finish();
}
