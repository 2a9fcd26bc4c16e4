//===- Tags.cpp - The node tags of a business model graph -----------------===//

#include "lib/Dialect/BMG/Tags.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace vetsc::bmg {

/// In the order of their bits.
static constexpr std::array<StringRef, 8> abbreviations = {
    "TP", "GV", "CS", "PV", "CC", "EC", "CP", "EH"};

std::string formatTags(Tags tags) {
  SmallVector<StringRef> present;
  for (auto [bit, abbreviation] : llvm::enumerate(abbreviations))
    if (llvm::to_underlying(tags) >> bit & 1)
      present.push_back(abbreviation);
  return llvm::join(present, " ");
}

std::optional<Tags> parseTags(StringRef text) {
  Tags tags = Tags::None;
  for (StringRef word : llvm::split(text, ' ')) {
    size_t bit = llvm::find(abbreviations, word) - abbreviations.begin();
    if (bit == abbreviations.size())
      return std::nullopt;
    tags |= Tags(1 << bit);
  }
  return tags;
}

Tags getTags(Operation *op) {
  auto text =
      dyn_cast_if_present<StringAttr>(op->getDiscardableAttr(tagsAttrName));
  return text ? parseTags(text).value_or(Tags::None) : Tags::None;
}

void Tagger::set(Operation *op, Tags tags) {
  DictionaryAttr &dictionary = attributes[llvm::to_underlying(tags)];
  if (!dictionary) {
    Builder builder(op->getContext());
    NamedAttrList list;
    if (tags != Tags::None)
      list.append(tagsAttrName, builder.getStringAttr(formatTags(tags)));
    dictionary = list.getDictionary(op->getContext());
  }
  op->setDiscardableAttrs(dictionary);
}

} // namespace vetsc::bmg
