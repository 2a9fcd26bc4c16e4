//===- Storage.cpp - Recovers a contract's variables from its slots -------===//

#include "lib/Storage/Storage.h"

#include "lib/Storage/Bounds.h"
#include "lib/Storage/Names.h"
#include "lib/Storage/PackedArrays.h"
#include "lib/Storage/Resolver.h"
#include "lib/Storage/Rewriter.h"
#include "lib/Storage/Uses.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::storage;

namespace {
struct Function {
  explicit Function(evm::FuncOp op);

  void analyse(Preimages &preimages, bool isVyper);

  evm::FuncOp op;
  evm::FoldingBuilder builder;
  PieceAnalysis pieces;
  std::vector<Access> accesses;
  /// The reads and writes of immutables.
  SmallVector<Operation *> immutables;
};
} // namespace

Function::Function(evm::FuncOp op) : op(op), builder(op.getBody().front()) {
  for (Block &block : op.getBody()) {
    for (Operation &inner : block) {
      if (isa<evm::ImmutableOp, evm::SetImmutableOp>(inner))
        immutables.push_back(&inner);
      bool isStore = isa<evm::SStoreOp, evm::TStoreOp>(inner);
      if (isStore || isa<evm::SLoadOp, evm::TLoadOp, evm::LoadStringOp>(inner))
        accesses.push_back(
            {&inner,
             isa<evm::TLoadOp, evm::TStoreOp>(inner) ? bmg::Place::Transient
                                                     : bmg::Place::Storage,
             op.getMutability() <= evm::Mutability::View && !isStore,
             isStore ? inner.getOperand(1) : Value()});
    }
  }
}

void Function::analyse(Preimages &preimages, bool isVyper) {
  Resolver resolver(builder, preimages, isVyper);
  for (Access &access : accesses) {
    for (Choice &choice : resolver.resolve(access.getSlot()))
      access.targets.push_back({std::move(choice), &access});
    access.isHashed = access.stored && isNearHash(access.getSlot());
  }
  // Resolving may have rewritten the comparisons that bounds come from.
  DominanceInfo dominance;
  for (Access &access : accesses) {
    for (Target &target : access.targets) {
      for (Level &level : target.path) {
        addBounds(level, access.op->getBlock(), dominance);
        // Vyper keeps a dynamic array in place, with room for its capacity.
        for (Term &term : level.terms)
          term.staysInArray |= isVyper && isCheckedIndex(term.index);
      }
    }
    describeUses(access, pieces);
    access.element = matchPackedElement(access, builder);
  }
}

/// The last hash of two parts on the way to `slot`, or null.
static evm::HashOp findMapEntry(Value slot, unsigned depth = 0) {
  constexpr unsigned maxDepth = 4;
  auto hash = slot.getDefiningOp<evm::HashOp>();
  if (hash && hash.getParts().size() == 2)
    return hash;
  if (depth < maxDepth && (hash || slot.getDefiningOp<evm::AddOp>()))
    for (Value operand : slot.getDefiningOp()->getOperands())
      if (evm::HashOp entry = findMapEntry(operand, depth + 1))
        return entry;
  return nullptr;
}

/// Vyper hashes a map's slot and then the key, and Solidity the other way
/// round.
static bool hashesSlotFirst(const std::deque<Function> &functions) {
  int votes = 0;
  for (const Function &function : functions) {
    for (const Access &access : function.accesses) {
      evm::HashOp hash = findMapEntry(access.getSlot());
      if (!hash)
        continue;
      auto isSlot = [](Value part) {
        return evm::getConstant(part) || part.getDefiningOp<evm::HashOp>() ||
               part.getDefiningOp<evm::AddOp>() || isa<BlockArgument>(part);
      };
      votes +=
          int(isSlot(hash.getParts()[0])) - int(isSlot(hash.getParts()[1]));
    }
  }
  return votes > 0;
}

static void declare(OpBuilder &builder, Location loc, SymbolNamer &namer,
                    Cell &cell) {
  SmallVector<Attribute> steps;
  for (const Step &step : cell.steps)
    steps.push_back(bmg::StepAttr::get(builder.getContext(), step.kind,
                                       step.stride, step.packedBits,
                                       step.offset));
  for (Field &field : cell.fields) {
    field.symbol = namer.getSymbol(cell, field);
    bmg::VarOp::create(
        builder, loc, field.symbol.getValue(),
        field.label.empty() ? StringAttr() : builder.getStringAttr(field.label),
        field.kind, cell.place, cell.slot, builder.getArrayAttr(steps),
        field.range.size(), field.range.low);
  }
}

static unsigned getImmutableIndex(Operation *op) {
  auto read = dyn_cast<evm::ImmutableOp>(op);
  return read ? read.getIndex() : cast<evm::SetImmutableOp>(op).getIndex();
}

/// A cell for each immutable, but for those that the constructor is known not
/// to set: a variable would start as zero, and they are simply unknown.
static std::map<unsigned, Cell>
findImmutables(std::deque<Function> &functions) {
  bool hasConstructor = llvm::any_of(functions, [](Function &function) {
    return function.op.getKind() == evm::EntryKind::Constructor;
  });
  std::map<unsigned, Cell> cells;
  for (Function &function : functions)
    for (Operation *op : function.immutables)
      if (!hasConstructor || isa<evm::SetImmutableOp>(op))
        cells[getImmutableIndex(op)] = {
            {bmg::Place::Immutable, getImmutableIndex(op)}, {Field()}};
  std::map<unsigned, Word> readBits;
  for (Function &function : functions)
    for (Operation *op : function.immutables)
      if (auto read = dyn_cast<evm::ImmutableOp>(op))
        readBits[read.getIndex()] |= function.pieces.getReadBits(read);
  for (auto &[index, cell] : cells)
    if (unsigned bits = readBits[index].activeBits())
      cell.fields[0].range.high = llvm::alignTo(bits, CHAR_BIT);
  for (Function &function : functions)
    if (function.immutables.size() == 1 && function.accesses.empty())
      if (auto cell = cells.find(getImmutableIndex(function.immutables[0]));
          cell != cells.end())
        labelImmutable(function.op, cell->second.fields[0]);
  return cells;
}

static void rewriteImmutable(Operation *op,
                             const std::map<unsigned, Cell> &cells) {
  auto cell = cells.find(getImmutableIndex(op));
  if (cell == cells.end())
    return;
  OpBuilder builder(op);
  FlatSymbolRefAttr symbol = cell->second.fields[0].symbol;
  if (auto write = dyn_cast<evm::SetImmutableOp>(op))
    bmg::StoreOp::create(builder, op->getLoc(), symbol, ValueRange(),
                         write.getValue(), Value());
  else
    op->replaceAllUsesWith(
        bmg::LoadOp::create(builder, op->getLoc(), symbol, ValueRange()));
  op->erase();
}

static Layout findLayout(evm::ContractOp contract,
                         std::deque<Function> &functions) {
  bool isVyper = hashesSlotFirst(functions);
  Preimages preimages(contract, isVyper);
  for (Function &function : functions)
    for (Access &access : function.accesses)
      if (const Word *slot = evm::getConstant(access.getSlot()))
        preimages.addSlot(*slot);
  for (Function &function : functions)
    function.analyse(preimages, isVyper);

  Layout layout;
  for (bmg::Place place : {bmg::Place::Storage, bmg::Place::Transient}) {
    SmallVector<Target *> targets;
    for (Function &function : functions)
      for (Access &access : function.accesses)
        if (access.place == place)
          llvm::append_range(targets, llvm::make_pointer_range(access.targets));
    layOut(targets, place, layout);
  }
  Labeller labeller;
  for (Function &function : functions)
    labeller.learn(function.op, function.accesses, function.pieces);
  labeller.apply(layout);
  return layout;
}

void vetsc::recoverStorage(evm::ContractOp contract) {
  // A second layout could overlap the first.
  if (!contract.getOps<bmg::VarOp>().empty())
    return;
  std::deque<Function> functions;
  for (auto op : contract.getOps<evm::FuncOp>())
    functions.emplace_back(op);
  Layout layout = findLayout(contract, functions);
  std::map<unsigned, Cell> immutables = findImmutables(functions);

  SymbolNamer namer(contract);
  OpBuilder builder = OpBuilder::atBlockBegin(contract.getBody());
  for (Cell &cell : layout)
    declare(builder, contract.getLoc(), namer, cell);
  for (auto &[index, cell] : immutables)
    declare(builder, contract.getLoc(), namer, cell);

  for (Function &function : functions) {
    Rewriter(function.builder, function.pieces, function.accesses).run();
    for (Operation *op : function.immutables)
      rewriteImmutable(op, immutables);
  }
}
