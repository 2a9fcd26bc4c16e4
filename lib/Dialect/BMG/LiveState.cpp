//===- LiveState.cpp - What was read of a deployed contract ---------------===//

#include "lib/Dialect/BMG/LiveState.h"

#include "lib/Dialect/BMG/Variables.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::bmg;

constexpr StringLiteral attrName = "vetsc.live";

static ArrayAttr toAttr(Builder &builder, ArrayRef<Word> words) {
  return builder.getArrayAttr(
      llvm::map_to_vector(words, [&](const Word &word) -> Attribute {
        return builder.getStringAttr(word.toHex());
      }));
}

static SmallVector<Word, 2> toWords(Attribute list) {
  SmallVector<Word, 2> words;
  if (auto array = dyn_cast_if_present<ArrayAttr>(list))
    for (Attribute element : array)
      if (auto text = dyn_cast<StringAttr>(element))
        words.push_back(Word::parse(text.getValue()).value_or(0));
  return words;
}

void LiveState::attachTo(evm::ContractOp contract) const {
  Builder builder(contract);
  SmallVector<Word> pairs;
  for (const auto &[slot, word] : slots)
    pairs.append({slot, word});
  llvm::MapVector<StringAttr, SmallVector<Attribute>> keys;
  for (const Cell &cell : cells)
    keys[cell.var.getSymNameAttr()].push_back(toAttr(builder, cell.keys));
  NamedAttrList byVariable, fields;
  for (const auto &[name, list] : keys)
    byVariable.append(name, builder.getArrayAttr(list));
  fields.append("block", toAttr(builder, {number, timestamp}));
  fields.append("ether", toAttr(builder, ether));
  fields.append("slots", toAttr(builder, pairs));
  fields.append("cells", byVariable.getDictionary(contract.getContext()));
  contract->setDiscardableAttr(attrName,
                               fields.getDictionary(contract.getContext()));
}

std::optional<LiveState> LiveState::of(evm::ContractOp contract) {
  auto fields = contract->getAttrOfType<DictionaryAttr>(attrName);
  auto byVariable = fields ? fields.getAs<DictionaryAttr>("cells") : nullptr;
  if (!byVariable)
    return std::nullopt;
  SmallVector<Word, 2> block = toWords(fields.get("block"));
  SmallVector<Word, 2> ether = toWords(fields.get("ether"));
  if (block.size() != 2 || ether.size() != 1)
    return std::nullopt;
  LiveState state{block[0], block[1], ether[0]};
  SmallVector<Word, 2> pairs = toWords(fields.get("slots"));
  for (size_t i = 0; i + 1 < pairs.size(); i += 2)
    state.slots[pairs[i]] = pairs[i + 1];
  for (auto var : contract.getOps<VarOp>())
    if (auto list = byVariable.getAs<ArrayAttr>(var.getSymName()))
      for (Attribute keys : list)
        if (Cell cell{var, toWords(keys)}; cell.keys.size() == var.getNumKeys())
          state.cells.push_back(cell);
  return state;
}

Word LiveState::valueOf(const Cell &cell) const {
  return readVariable(
      cell.var, cell.keys, [](const Word &) { return Bytes(); },
      [&](const Word &slot) {
        auto found = slots.find(slot);
        return found == slots.end() ? Word() : found->second;
      });
}
