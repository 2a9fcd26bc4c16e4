//===- Names.cpp - The names that an ABI gives to words -------------------===//

#include "lib/Lift/Names.h"

#include "lib/EVM/Abi.h"

using namespace mlir;
using namespace vetsc;

static AbiType getType(const AbiParameter &parameter) {
  std::optional<AbiType> list =
      llvm::expectedToOptional(AbiType::parseList(parameter.type));
  return list && !list->elements.empty() ? list->element(0) : AbiType();
}

/// Stops at a fixed array, whose words have no names of their own.
static bool nameWords(ArrayRef<AbiParameter> parameters,
                      SmallVectorImpl<StringRef> &names) {
  return llvm::all_of(parameters, [&](const AbiParameter &parameter) {
    AbiType type = getType(parameter);
    if (!type.isWord() && !type.isDynamic())
      return type.kind == AbiType::Kind::Tuple &&
             nameWords(parameter.components, names);
    names.push_back(parameter.name);
    return true;
  });
}

void lift::attachNames(evm::FuncOp function, const AbiFunction &abi) {
  SmallVector<StringRef> inputs, outputs, strings;
  nameWords(abi.inputs, inputs);
  // The fields of a lone dynamic struct follow its offset.
  ArrayRef<AbiParameter> results = abi.outputs;
  if (results.size() == 1 && StringRef(results[0].type).ends_with(")") &&
      getType(results[0]).isDynamic()) {
    outputs.emplace_back();
    results = results[0].components;
  }
  nameWords(results, outputs);
  for (const AbiParameter &result : results)
    if (getType(result).isByteString())
      strings.push_back(result.name);

  auto attach = [&](StringRef key, ArrayRef<StringRef> names) {
    if (!llvm::all_of(names, std::mem_fn(&StringRef::empty)))
      function->setDiscardableAttr(key,
                                   Builder(function).getStrArrayAttr(names));
  };
  attach("inputs", inputs);
  attach("outputs", outputs);
  attach("strings", strings);
}
