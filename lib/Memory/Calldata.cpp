//===- Calldata.cpp - The tree of words that the decoder reads ------------===//

#include "lib/Memory/Calldata.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

/// The type of head word `index` of a tuple or an array's elements.
static const AbiType *getHeadType(const AbiType &container, uint64_t index) {
  for (const AbiType &element : container.elements) {
    uint64_t size = element.headWords();
    if (container.kind != AbiType::Kind::Tuple && size > 0)
      index %= size;
    if (index < size)
      return element.isWord() || element.isDynamic()
                 ? &element
                 : getHeadType(element, index);
    index -= size;
  }
  return nullptr;
}

const AbiType *memory::getTypeAt(const AbiType &container,
                                 const Linear &position) {
  Linear rest = position;
  if (container.kind == AbiType::Kind::Array) {
    rest = rest - wordSize;
    auto stride = int64_t(container.element(0).headWords()) * wordSize;
    if (stride <= 0 || !Linear(rest.terms, 0).isMultipleOf(stride))
      return nullptr;
  } else if (!rest.isConstant()) {
    return nullptr;
  }
  if (rest.offset < 0 || rest.offset % wordSize != 0)
    return nullptr;
  return getHeadType(container, rest.offset / wordSize);
}

Calldata::Calldata(Values &values, std::optional<int64_t> start,
                   const AbiType *declared)
    : values(values), isEncoded(start), isDeclared(declared) {
  CalldataWord &root = words.emplace_back();
  root.target = start.value_or(0);
  root.type = declared;
}

bool Calldata::hasPath(const CalldataWord &word) const {
  if (isDeclared || word.isRoot())
    return word.type || word.isRoot();
  return word.position.isMultipleOf(wordSize) && word.position.offset >= 0 &&
         (word.position.isConstant() || !word.parent->isRoot());
}

/// An offset shows itself by a read at a constant distance from its target.
bool Calldata::tryAsOffset(CalldataWord &word, const Atom &atom,
                           const Linear &address) {
  if (!hasPath(word) || (isDeclared && !word.type->isDynamic()))
    return false;
  Linear target = values.add(*word.parent->target, atom.form());
  Linear distance = values.subtract(address, target);
  if (!distance.isConstant() || distance.offset < 0 ||
      !distance.isMultipleOf(wordSize))
    return false;
  // The offsets in an array count from the word after its length.
  bool isElement;
  if (isDeclared) {
    isElement = word.parent->type->kind == AbiType::Kind::Array;
  } else {
    isElement = !word.position.isConstant() || distance.offset >= wordSize;
    isElement &= !word.parent->isRoot();
    if (isElement && word.position == 0)
      return false;
  }
  word.target = target + (isElement ? wordSize : 0);
  return true;
}

std::pair<CalldataWord *, Linear> Calldata::findParent(const Linear &address) {
  CalldataWord *parent = &getRoot();
  for (const Term &term : llvm::reverse(address.terms)) {
    CalldataWord *word = wordsByAtom.lookup(term.atom);
    if (word && term.factor == 1 &&
        (word->isOffset() || tryAsOffset(*word, *term.atom, address))) {
      parent = word;
      break;
    }
  }
  return {parent, values.subtract(address, *parent->target)};
}

void Calldata::visit(evm::CallDataLoadOp load) {
  Linear address = values.formOf(load.getOffset());
  const Atom &atom =
      values.defineByRecipe(load, {Opcode::CallDataLoad, address, 0});
  if (!isEncoded || atom.value != load)
    return;
  CalldataWord &word = words.emplace_back();
  word.load = load;
  std::tie(word.parent, word.position) = findParent(address);
  if (word.parent->type)
    word.type = getTypeAt(*word.parent->type, word.position);
  word.parent->children.push_back(&word);
  wordsByAtom[&atom] = &word;
}

Value Calldata::load(const Linear &address, Operation *at) {
  Value offset = values.materialize(address, at);
  auto load = evm::CallDataLoadOp::create(values.builder, at->getLoc(),
                                          offset.getType(), offset);
  visit(load);
  return load;
}

void Calldata::noteCopy(const Linear &address, const Linear &size) {
  auto [parent, position] = findParent(address);
  parent->copies.emplace_back(position, size);
}

Value Calldata::getContent(const Linear &address, const Linear &size,
                           Operation *at) {
  CalldataWord *length = wordsByAtom.lookup(size.getAtom());
  CalldataWord *offset = length ? length->parent : nullptr;
  if (!offset || offset->isRoot() || length->position != 0 ||
      *offset->target + wordSize != address ||
      (isDeclared && !offset->type->isByteString()))
    return nullptr;
  evm::FoldingBuilder &builder = values.builder;
  builder.moveTo(at);
  Value content = evm::ArgOp::create(
      builder, at->getLoc(), builder.getWordType(), evm::ArgPart::Content,
      ArrayRef<int32_t>{0}, ValueRange(), Word::numBits);
  values.defineByRecipe(content, {Opcode::CallDataCopy, address, 0});
  offset->contents.push_back(content);
  return content;
}
